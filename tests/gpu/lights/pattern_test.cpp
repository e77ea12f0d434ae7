#include "gpu/support/gpu_test.hpp"
#include "support/painting.hpp"

namespace sconce::test {
namespace {

class Patterns : public GpuTest {
 protected:
  /// Red and green above, blue and black below.
  Texture addQuarters() {
    return addTexture(paint({32, 32}, [](int x, int y) {
      const int quarter = x / 16 + y / 16 * 2;
      return 255 * glm::ivec3(quarter == 0, quarter == 1, quarter == 2);
    }));
  }
};

TEST_F(Patterns, AreProjectedUprightAndTurnWithNoRedraw) {
  addQuad({0, 0, -3}, {9, 0, 0}, {0, 9, 0});
  const Texture quarters = addQuarters();
  for (const LightType type : {LightType::kSpot, LightType::kPoint}) {
    const Light light =
        scene.addLight({.type = type, .intensity = 100, .range = 50, .innerCone = 0.7F, .outerCone = 0.8F});
    const float plain = radianceAt(draw(), {1, 1, -3}).g;
    light.setPattern(quarters);
    const HdrImage image = draw();
    EXPECT_TRUE(sameColor(radianceAt(image, {-1, 1, -3}), {plain, 0, 0}));
    EXPECT_TRUE(sameColor(radianceAt(image, {1, 1, -3}), {0, plain, 0}));
    EXPECT_TRUE(sameColor(radianceAt(image, {-1, -1, -3}), {0, 0, plain}));
    EXPECT_THROW(quarters.remove(), Error);

    settle();
    light.setRotation(rotationAbout({0, 0, 1}, 180 * kDegree));
    EXPECT_TRUE(sameColor(radianceAt(draw(), {1, -1, -3}), {plain, 0, 0}));
    EXPECT_EQ(statistics().shadowPagesDrawn, 0U);
    light.setPattern({});
    EXPECT_TRUE(sameColor(radianceAt(draw(), {1, 1, -3}), glm::vec3(plain)));
    light.remove();
  }
}

TEST_F(Patterns, ShowInFogAndInBounceLight) {
  const Light spot = scene.addLight(
      {.type = LightType::kSpot, .transform = lookAt({0, 0, -1}, {2, 0, -1}), .intensity = 100, .range = 50});
  const Texture orange = addTexture({{1, 1}, {255, 188, 0, 255}});
  const auto expectOrange = [&](Vec3 point) {
    spot.setPattern({});
    view().cut();
    const glm::vec3 plain = radianceAt(draw(), point);
    spot.setPattern(orange);
    view().cut();
    EXPECT_GT(plain.g, 0);
    EXPECT_TRUE(sameColor(radianceAt(draw(), point), plain * glm::vec3(1, 0.5F, 0), 0.03F));
  };
  configure("fog_density=0.05");
  expectOrange({0.5F, 0, -1});
  configure("gi=on");
  add(roomMesh({-2, -2, -3}, {2, 2, 2}), {.baseColor = {0.5F, 0.5F, 0.5F}, .roughness = 1, .specular = 0});
  expectOrange({-1.5F, 0, -3});
}

}  // namespace
}  // namespace sconce::test
