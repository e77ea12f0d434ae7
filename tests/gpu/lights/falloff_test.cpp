#include "gpu/support/gpu_test.hpp"

namespace sconce::test {
namespace {

class Falloff : public GpuTest {
 protected:
  /// What a patch that faces the origin gets, 2 m away in that direction.
  float luxTowards(Vec3 direction) {
    const Vec3 place = direction * 2;
    const Instance patch = add(quadMesh({}, {0, 0.5F, 0}, {0.5F, 0, 0}), kMatte, lookAt(place, {}));
    look(direction, place);
    const float lux = luxAt(draw(), place);
    patch.remove();
    return lux;
  }

  float luxOffAxis(float degrees) { return luxTowards({std::sin(degrees * kDegree), 0, -std::cos(degrees * kDegree)}); }
};

TEST_F(Falloff, TheRangeWindowIsNotSquaredAndIgnoresScale) {
  addFloor(20);
  lookDown({0, 5, 0}, 9.8F);
  const Light light = addPointLight({0, 2, 0}, 100, 4);
  const HdrImage plain = draw();
  EXPECT_NEAR(luxAt(plain, {}), 23.44, 0.05);
  EXPECT_GT(luxAt(plain, {3.4F, 0, 0}), 0);
  EXPECT_EQ(luxAt(plain, {3.6F, 0, 0}), 0);

  light.attachTo(scene.addNode({.scale = {0.01F, 0.01F, 0.01F}}));
  light.setPosition({0, 200, 0});
  EXPECT_TRUE(samePicture(draw(), plain));
}

TEST_F(Falloff, APointLightShinesAlikeEveryWay) {
  addPointLight({}, 100);
  for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
    EXPECT_NEAR(luxTowards(axis), 25, 0.05);
    EXPECT_NEAR(luxTowards(axis * -1), 25, 0.05);
  }
}

TEST_F(Falloff, ConesFollowTheSpecification) {
  const Light spot = scene.addLight({.type = LightType::kSpot, .intensity = 4});
  EXPECT_NEAR(luxOffAxis(0), 1, 0.003);
  EXPECT_NEAR(luxOffAxis(30), 0.294, 0.003);
  EXPECT_NEAR(luxOffAxis(45), 0, 1e-4);

  spot.setCone(20 * kDegree, 20 * kDegree);
  EXPECT_NEAR(luxOffAxis(19.5F), 1, 0.003);
  EXPECT_EQ(luxOffAxis(20.5F), 0);

  spot.setCone(0, 0);
  EXPECT_NEAR(luxOffAxis(0), 0, 1e-4);
}

}  // namespace
}  // namespace sconce::test
