#include "gpu/support/gpu_test.hpp"

namespace sconce::test {
namespace {

// With a scene of its own, since the tables of the shared one would stay this large.
TEST(LightIndices, TwoThatShareTheirLow16BitsKeepTheirOwnShadows) {
  Scene scene;
  const Material matte = scene.addMaterial(kMatte);
  scene.addInstance(scene.addMesh(quadMesh({}, {4, 0, 0}, {0, 0, -4})), matte);
  scene.addInstance(scene.addMesh(quadMesh({0, 1, 0}, {0.5F, 0, 0}, {0, 0, -0.5F})), matte);
  const Light red = scene.addLight({.transform = {.position = {-2, 2, 0}}, .color = {1, 0, 0}, .range = 20});
  for (int i = 1; i < 1 << 16; ++i) {
    const int row = i / 256;
    scene.addLight({.transform = {.position = {100.F + i % 256, 0, 1.F * row}}, .range = 1});
  }
  const Light green = scene.addLight({.transform = {.position = {2, 2, 0}}, .color = {0, 1, 0}, .range = 20});
  ASSERT_EQ(green.index(), red.index() + (1U << 16));

  // From under the roof, with a pixel to each quarter of a metre.
  const Camera camera = scene.addCamera(lookAt({0, 0.5F, 0}, {}, {0, 0, -1}));
  camera.setLens({.projection = Projection::kOrthographic, .height = 33 * 0.25F, .nearPlane = 0.01F, .farPlane = 9});
  Renderer renderer = makeRenderer(scene);
  View view(renderer, {33, 33});
  for (const char* frame : {"drawn", "cached"}) {
    view.draw(camera);
    const HdrImage image = view.radiance();
    const auto from = [](const Light& light, float x) {
      return expectedRadiance(kMatte, light.desc(), {x, 0, 0}, {0, 1, 0}, {0, 1, 0});
    };
    EXPECT_TRUE(sameColor(at(image, {8, 16}), from(red, -2))) << frame;
    EXPECT_TRUE(sameColor(at(image, {16, 16}), from(red, 0) + from(green, 0))) << frame;
    EXPECT_TRUE(sameColor(at(image, {24, 16}), from(green, 2))) << frame;
    EXPECT_EQ(view.statistics().lightsShadowed, 2U);
  }
  EXPECT_EQ(view.statistics().shadowPagesDrawn, 0U);
}

}  // namespace
}  // namespace sconce::test
