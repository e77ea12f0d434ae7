#include "gpu/support/random_level.hpp"

namespace sconce::test {
namespace {

using Binning = GpuTest;
using RandomLights = RandomLevelTest;

TEST_F(Binning, LightsOutsideTheFrustumReachIntoIt) {
  addBox({-1.1F, -1, -99}, {-1, 1, 2});
  addBox({1, -1, -99}, {1.1F, 1, 2});
  // It slopes, so that an orthographic camera sees it too.
  addQuad({0, -0.5F, -1}, {1, 0, 0}, {0, 0.2F, -1});
  addQuad({0, 0, -99}, {1, 0, 0}, {0, 1, 0});
  addQuad({0, 0.4F, -99.5F}, {9, 0, 0}, {0, 0, 0.4F});
  addQuad({0, 1.5F, -98.7F}, {0.9F, 0, 0}, {0, 0.25F, 0.25F * 4.5F});
  for (const Projection projection : {Projection::kPerspective, Projection::kOrthographic}) {
    for (const float z : {1.F, 0.F, -0.1F, -101.F}) {
      SCOPED_TRACE(z);
      camera.setLens({.projection = projection, .verticalFov = z < -100 ? 0.04F : 1, .height = 4, .farPlane = 100});
      const Light light = addPointLight({0, z < -100 ? -1.F : 0.F, z}, 10, 3);
      light.setCastsShadow(false);
      const HdrImage image = draw();
      EXPECT_TRUE(samePicture(image, drawTwin()));
      const bool wallsHideIt = z < -100 && projection == Projection::kPerspective;
      EXPECT_TRUE(wallsHideIt || meanOf(image) > 0);
      light.remove();
    }
  }
}

TEST_F(Binning, SpotsAreBoundedFromEverySide) {
  addFloor(30);
  addSphere({0, 1, -4}, 1);
  const Light spot = scene.addLight(
      {.type = LightType::kSpot, .transform = lookAt({0, 1, 0}, {0, 0.5F, -4}), .range = 10, .castsShadow = false});
  for (const float outer : {1.F, 45.F, 75.F, 90.F}) {
    spot.setCone(0, outer * kDegree);
    int litFrames = 0;
    for (int bearing = 0; bearing < 360; bearing += 10) {
      look({3 * std::sin(bearing * kDegree), 1.3F, 3 * std::cos(bearing * kDegree)}, {0, 1, 0});
      const HdrImage image = draw();
      ASSERT_TRUE(samePicture(image, drawTwin())) << outer << " degrees, from " << bearing;
      litFrames += meanOf(image) > 0;
    }
    EXPECT_GT(litFrames, 0);
  }
  size = {1921, 1079};
  EXPECT_TRUE(samePicture(draw(), drawTwin()));
}

TEST_F(Binning, AThousandLightsShareOneTile) {
  size = {33, 17};
  addQuad({0, 0, -4}, {4, 0, 0}, {0, 4, 0});
  for (int i = 0; i < 5000; ++i) {
    const Vec3 inCube = Vec3{i % 10 * 1.F, i / 10 % 10 * 1.F, i / 100 % 10 * 1.F} * 0.1F;
    addPointLight(inCube + Vec3{-0.5F, -0.5F, i < 1000 ? -3.F : 50.F}, 0.1F, 5);
  }
  // Faint light is filtered over some pixels, so these must be small beside the distance to the lights.
  camera.setLens({.verticalFov = 0.03F});
  glm::vec3 sum(0);
  for (const Light& light : scene.lights())
    sum += expectedRadiance(kMatte, light.desc(), {0, 0, -4}, {0, 0, 1}, {0, 0, 1});
  const HdrImage exact = drawTwin("lighting=reference culling=off shadows=off");
  EXPECT_TRUE(sameColor(radianceAt(exact, {0, 0, -4}), sum));

  for (const char* budget : {"", "shadow_memory_mb=8"}) {
    configure(budget);
    const HdrImage image = draw();
    EXPECT_TRUE(sameColor(radianceAt(image, {0, 0, -4}), sum, 0.02F)) << budget;
    EXPECT_NEAR(meanOf(image) / meanOf(exact), 1, 0.01) << budget;
    EXPECT_TRUE(samePicture(draw(), image)) << budget;
  }
}

TEST_F(Binning, ALightWithNoRangeFadesAtTheCutoff) {
  size = {33, 25};
  addFloor(600);
  lookDown({0, 10, 0}, 250);
  const Light first = addPointLight({0, 2, 0}, 100);
  LightDesc ranged = first.desc();
  for (const auto& [cutoff, range] : {std::pair{0.04F, 50.F}, {0.01F, 100.F}}) {
    scene.setLightCutoff(cutoff);
    ranged.range = range;
    const HdrImage image = draw();
    for (const Vec3 point : {Vec3{range - 30, 0, 0}, Vec3{range - 10, 0, 0}, Vec3{range + 10, 0, 0}}) {
      EXPECT_TRUE(sameColor(radianceAt(image, point), expectedRadiance(kMatte, ranged, point, {0, 1, 0}, {0, 1, 0})));
    }
  }
  for (int i = 1; i < 200; ++i) addPointLight({i % 20 * 10.F - 95, 2, std::floor(i / 20.F) * 10 - 45}, 100);
  const HdrImage image = draw();
  EXPECT_EQ(statistics().lightsVisible, 200U);
  EXPECT_EQ(statistics().lightsOverShadowBudget, 0U);
  EXPECT_TRUE(samePicture(image, drawTwin()));
}

TEST_F(RandomLights, TiledEqualsReference) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    buildLevel(seed, 25, 8 + 8 * static_cast<int>(seed));
    camera.setLens({seed % 3 == 0 ? Projection::kOrthographic : Projection::kPerspective, 1, 8, 0.1F, 12});
    const HdrImage image = draw();
    ASSERT_GT(meanOf(image), 0);
    // The twin traces what pages call lit, and so finds the tips of shadows that fall between their texels.
    EXPECT_TRUE(samePicture(image, drawTwin(), size.width * size.height / 100)) << "seed " << seed;
    for (const Light& light : lights) light.setCastsShadow(false);
    EXPECT_TRUE(samePicture(draw(), drawTwin())) << "seed " << seed;
  }
}

TEST_F(RandomLights, Fixed16EqualsReferenceUpTo16Lights) {
  for (const std::string shadows : {" shadows=on", " shadows=off"}) {
    configure("lighting=fixed16" + shadows);
    for (const int count : {1, 2, 7, 15, 16}) {
      buildLevel(100 + count, 20, count);
      ASSERT_TRUE(samePicture(draw(), drawTwin(std::string(kReference) + shadows),
                              shadows.ends_with("on") ? 4 * kSliverPixels : 0))
          << count << shadows;
      EXPECT_EQ(statistics().lightsDropped, 0U);
    }
  }
}

class Fixed16 : public GpuTest {
 protected:
  Fixed16() {
    configure("lighting=fixed16");
    addFloor(10);
    lookDown({0, 5, 0}, 8);
    for (int i = 0; i < 20; ++i)
      lights.push_back(addPointLight({i % 5 - 2.F, 1, std::floor(i / 5.F) - 1.5F}, i < 4 ? 1 : 100, 3));
  }

  HdrImage referenceWithOnly(std::size_t first, std::size_t count) {
    for (std::size_t i = 0; i < lights.size(); ++i) lights[i].setEnabled(i >= first && i < first + count);
    return drawTwin();
  }

  std::vector<Light> lights;
};

TEST_F(Fixed16, KeepsTheMostImportantAndCountsTheRest) {
  const HdrImage image = draw();
  EXPECT_EQ(statistics().lightsDropped, 4U);
  EXPECT_TRUE(samePicture(image, referenceWithOnly(4, 16)));
}

TEST_F(Fixed16, UsesTheNamedLightsAlone) {
  renderer().setFixedLights(std::span(lights).first(3));
  EXPECT_THROW(renderer().setFixedLights(lights), Error);
  const HdrImage image = draw();
  EXPECT_TRUE(samePicture(image, referenceWithOnly(0, 3)));
}

}  // namespace
}  // namespace sconce::test
