#include <algorithm>

#include "gpu/support/gpu_test.hpp"
#include "support/picture_files.hpp"
#include "support/temp_folder.hpp"

namespace sconce::test {
namespace {

using glm::vec3;

class AmbientTest : public GpuTest {
 protected:
  /// Writes a panorama of 64 x 32, and returns the setting for it.
  std::string environment(const std::function<vec3(int x, int y)>& color) {
    const std::filesystem::path path = folder_.path() / "sky.exr";
    saveImage(painted({64, 32}, color), path);
    return "environment=" + path.string();
  }

 private:
  TempFolder folder_;
};

TEST_F(AmbientTest, AWhiteSphereVanishesInAUniformEnvironment) {
  configure("ao=on " + environment([](int, int) { return vec3(7); }));
  const Instance sphere = addSphere({0, 0, -2.5F}, 1);
  for (const float roughness : {0.F, 0.3F, 0.7F, 1.F}) {
    for (const Surface& surface :
         {Surface{.roughness = roughness}, Surface{.metallic = 0.5F, .roughness = roughness},
          Surface{.metallic = 1, .roughness = roughness},
          Surface{
              .clearcoat = 1, .clearcoatRoughness = roughness, .sheenColor = {1, 1, 1}, .sheenRoughness = roughness}}) {
      sphere.setMaterial(addMaterial(surface));
      const auto [least, most] = std::ranges::minmax(draw().rgb);
      EXPECT_GT(least, 7 * 0.97F) << roughness << " " << surface.metallic;
      EXPECT_LT(most, 7 * 1.03F) << roughness << " " << surface.metallic;
    }
  }
}

TEST_F(AmbientTest, WithBounceLightAnEnvironmentsSunCastsAShadow) {
  // One texel, 42 degrees from the zenith and about along +X, which the turn takes to +Z.
  const float polar = kPi * 7.5F / 32, side = kPi / 32;
  const float sunLux = 1e4F * side * side * std::sin(polar) * std::cos(polar);
  const std::string sky = environment([](int x, int y) { return vec3(x == 32 && y == 7 ? 1e4F : 1); });
  configure(sky + " gi=on environment_rotation=-90 environment_intensity=2");
  addFloor(40);
  addQuad({0, 4, 4 * std::tan(polar)}, {0.5F, 0, 0}, {0, 0, 0.5F}, {.baseColor = {0, 0, 0}, .specular = 0});
  lookDown({0, 2, 0}, 3);
  const HdrImage image = draw();
  EXPECT_NEAR(luxAt(image, {0.1F, 0, 0}), 2 * kPi, 0.4);
  EXPECT_NEAR(luxAt(image, {0.1F, 0, 0.65F}), 2 * (kPi + sunLux), 0.03 * 2 * sunLux);

  // The sky's look and its light are scaled apart.
  camera.setLens({});
  look({0, 1, 0}, {0, 1, -1});
  configure(sky + " gi=on sky_intensity=3");
  const HdrImage brighter = draw();
  EXPECT_NEAR(at(brighter, {32, 5}).g, 3, 0.03);
  EXPECT_NEAR(luxAt(brighter, {0, 0, -4}), kPi + sunLux, 0.03 * sunLux);
}

TEST_F(AmbientTest, SkyAndMirrorShowTheEnvironmentTheRightWayRound) {
  // Red around +X and green around +Z; blue is above the horizon.
  const std::string sky = environment([](int x, int y) { return vec3(x >= 24 && x < 40, x >= 40 && x < 56, y < 10); });
  configure(sky + " environment_intensity=3");
  size = {9, 9};
  const auto seenTowards = [&](Vec3 direction) {
    look({}, direction);
    return at(draw(), {4, 4});
  };
  EXPECT_TRUE(sameColor(seenTowards({1, 0, 0}), {3, 0, 0}));
  EXPECT_TRUE(sameColor(seenTowards({0, 2, 1}), {0, 3, 3}));
  addQuad({0, 0, -1}, {1, 0, 0}, {0, 1, 0}, {.metallic = 1, .roughness = 0});
  EXPECT_TRUE(sameColor(seenTowards({0, 0, -1}), {0, 3, 0}));
  configure(sky + " environment_rotation=-90 sky=off");  // A quarter turn clockwise from above takes +X to +Z.
  EXPECT_TRUE(sameColor(seenTowards({0, 0, -1}), {1, 0, 0}));
  EXPECT_EQ(seenTowards({1, 0, 0}), vec3(0));
}

TEST_F(AmbientTest, AMatteSurfaceGetsTheIrradianceOfAnOvercastSky) {
  configure(environment([](int, int y) { return vec3(y < 16 ? 2 : 0); }));
  addSphere({0, 0, -50}, 1);
  camera.setLens({.projection = Projection::kOrthographic, .height = 2, .nearPlane = 1, .farPlane = 100});
  const HdrImage image = draw();
  for (const float up : {-0.7F, 0.F, 0.5F}) EXPECT_NEAR(radianceAt(image, {0, up, -49}).g, 1 + up, 0.05F);
}

TEST_F(AmbientTest, AConstantAddsItsNitsAndZeroAddsNothing) {
  addFloor(2, {.baseColor = {0.5F, 0.25F, 1}, .roughness = 1, .specular = 0});
  addPointLight({0, 1, 0}, 5, 10);
  lookDown({0, 2, 0}, 4);
  const HdrImage direct = draw();
  configure("ambient=0 ao=on");
  EXPECT_EQ(draw().rgb, direct.rgb);
  configure("ambient=4 ao=on");
  const HdrImage lit = draw();
  EXPECT_TRUE(sameColor(radianceAt(lit, {}) - radianceAt(direct, {}), {2, 1, 4}));
  EXPECT_EQ(at(lit, {0, 0}), vec3(0));
}

TEST_F(AmbientTest, OcclusionDarkensAmbientLightInCornersAlone) {
  size = {161, 121};
  addFloor(20);
  addQuad({0, 0, -1}, {10, 0, 0}, {0, 10, 0});
  addPointLight({0, 2, 1}, 20, 10);
  look({0, 2, 2}, {0, 0, -0.5F});
  const HdrImage direct = draw();
  configure("ambient=1 ao=on");
  const HdrImage image = draw();
  const auto ambientAt = [&](Vec3 point) { return radianceAt(image, point).g - radianceAt(direct, point).g; };
  EXPECT_NEAR(ambientAt({0, 0, 0.6F}), 1, 0.01F);
  EXPECT_LT(ambientAt({0, 0, -0.95F}), 0.8F);
  EXPECT_GT(ambientAt({0, 0, -0.95F}), 0.3F);
}

TEST_F(AmbientTest, AutoFillsShadowsWithAShareOfTheLightAndChangesSlowly) {
  addFloor(20);
  addBox({-0.3F, 2, -0.3F}, {0.3F, 2.1F, 0.3F});
  const Light light = addPointLight({0, 4, 0}, 50, 20);
  lookDown({0, 1, 0}, 4);
  configure("ambient=auto gi=off");
  const HdrImage first = draw();
  const float shade = luxAt(first, {}), lit = luxAt(first, {1.5F, 0, 0});
  EXPECT_GT(shade, 0.05F * lit);
  EXPECT_LT(shade, 0.3F * lit);
  light.setIntensity(100);
  scene.advance(1.0 / 60);
  EXPECT_NEAR(luxAt(draw(), {}), shade, 0.05F * shade);
  scene.advance(10);
  EXPECT_NEAR(luxAt(draw(), {}), 2 * shade, 0.02F * shade);
}

TEST_F(AmbientTest, AutoGivesALoneMirrorSomethingToShow) {
  addSphere({0, 0, -3}, 1, {.metallic = 1, .roughness = 0});
  for (const bool headlight : {true, false}) {
    configure(headlight ? "ambient=auto" : "ambient=auto gi=off");
    if (!headlight) addPointLight({2, 0, 0}, 40, 20);
    view().cut();
    const HdrImage image = draw();
    const float above = radianceAt(image, {0, 0.3F, -2}).g, below = radianceAt(image, {0, -0.3F, -2}).g;
    EXPECT_GT(below, 0.02F);
    EXPECT_GT(above, 2 * below);
    EXPECT_EQ(at(image, {0, 0}), vec3(0));
  }
}

TEST_F(AmbientTest, UnderTheHeadlightOnlyAGlowChangesTheExposure) {
  const Material material = addQuad({0, 0, -1}, {9, 0, 0}, {0, 9, 0}).material();
  configure("ambient=auto");
  const auto exposureOf = [&](const Surface& surface) {
    material.setSurface(surface);
    view().cut();
    draw();
    return statistics().exposureEv100;
  };
  EXPECT_EQ(exposureOf(kMatte), 0);
  EXPECT_EQ(exposureOf({.baseColor = {0.05F, 0.05F, 0.05F}}), 0);
  EXPECT_NEAR(exposureOf({.emissive = {500, 500, 500}}), std::log2(500 / (0.18 * 1.2)), 0.02);
}

TEST_F(AmbientTest, AutoPutsABlueSkyOverASunlitScene) {
  const Light sun = scene.addLight({.type = LightType::kDirectional, .intensity = 1e5F});
  addSphere({0, -1, -3}, 1);
  configure("ambient=auto");
  const vec3 sky = at(draw(), {32, 0});
  EXPECT_GT(sky.b, 1.5F * sky.r);
  EXPECT_GT(sky.g, 1000);
  sun.setEnabled(false);
  addPointLight({}, 100);
  EXPECT_EQ(at(draw(), {32, 0}), vec3(0));
}

}  // namespace
}  // namespace sconce::test
