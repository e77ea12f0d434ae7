#include <algorithm>
#include <functional>

#include "gpu/support/gpu_test.hpp"

namespace sconce::test {
namespace {

constexpr Surface kBlackWall{.baseColor = {0, 0, 0}, .roughness = 1, .specular = 0};

class FogTest : public GpuTest {
 protected:
  using Field = std::function<float(glm::vec3)>;

  Instance addWall(float z, const Surface& surface = kBlackWall) {
    return addQuad({0, 0, z}, {200, 0, 0}, {0, 200, 0}, surface);
  }
  [[nodiscard]] Pixel middle() const { return {size.width / 2, size.height / 2}; }

  /// The nits of single scattering along a pixel's ray, as far as the plane at `z`. `shadow` is the share that is lit.
  float scattered(Pixel pixel, float z, const LightDesc& light, const Field& density, float g = 0,
                  const Field& shadow = {}) {
    constexpr int kSteps = 4000;
    const glm::vec3 eye = toGlm(camera.worldPosition()), direction = toGlm(rayThrough(pixel).direction);
    const float step = (z - eye.z) / direction.z / kSteps;
    float nits = 0, depth = 0;
    for (int i = 0; i < kSteps; ++i) {
      const glm::vec3 point = eye + direction * ((i + 0.5F) * step);
      const float phase =
          (1 - g * g) / std::pow(1 + g * g - 2 * g * glm::dot(direction, towardsLight(light, point)), 1.5F);
      nits +=
          density(point) * step * std::exp(-depth) * illuminance(light, point) * phase * (shadow ? shadow(point) : 1);
      depth += density(point) * step;
    }
    return nits / (4 * kPi);
  }

  /// Over the pixels that have rays: the sum of the differences, as a share of what is expected.
  float errorAgainst(const HdrImage& image, const std::function<float(Pixel)>& expected) {
    float difference = 0, sum = 0;
    for (int y = 0; y < size.height; y += 2) {
      for (int x = 0; x < size.width; x += 2) {
        const float nits = expected({x, y});
        difference += std::abs(at(image, {x, y}).g - nits);
        sum += nits;
      }
    }
    return difference / sum;
  }

  static Field even(float density) {
    return [=](glm::vec3) { return density; };
  }
};

TEST_F(FogTest, ALampScattersByTheFormulaWhereverTheSceneIs) {
  const Instance wall = addWall(-10);
  const Light lamp = addPointLight({}, 100, 100);
  for (const auto& [settings, nits] :
       {std::pair("fog_density=0.05", 0.854F), {"fog_density=0.05 fog_anisotropy=0.6", 1.192F}}) {
    configure(settings);
    for (int step = 0; step < 6; ++step) {
      const Vec3 slide = Vec3{0.01F, 0.01F, 0.01F} * static_cast<float>(step);
      camera.setPosition(slide);
      wall.setPosition(slide + Vec3{0, 0, -10});
      lamp.setPosition(slide + Vec3{0, 1, -5});
      EXPECT_NEAR(at(draw(), middle()).g, nits, 0.03 * nits) << settings;
    }
  }
  configure("fog_density=0.05 fog_albedo=1,0.5,0");
  lamp.setFogScale(3);
  EXPECT_TRUE(sameColor(at(draw(), middle()), glm::vec3(3, 1.5F, 0) * 0.854F, 0.03F));
}

TEST_F(FogTest, ASpotThatReachesNoSurfaceHasAWholeBeam) {
  configure("fog_density=0.05 fog_anisotropy=0.3");
  size = {129, 97};
  const LightDesc spot{.type = LightType::kSpot,
                       .transform = lookAt({-6, 2, -6}, {3, -1, -5}),
                       .intensity = 500,
                       .range = 10,
                       .innerCone = 0.1F,
                       .outerCone = 0.3F};
  scene.addLight(spot);
  EXPECT_LT(errorAgainst(draw(), [&](Pixel pixel) { return scattered(pixel, -14, spot, even(0.05F), 0.3F); }), 0.05);
}

TEST_F(FogTest, ASheetCastsItsShadowInTheAir) {
  configure("fog_density=0.05");
  size = {129, 97};
  addWall(-8);
  // It is at the eye's height, so it hides nothing.
  addQuad({-50, 0, -5}, {50, 0, 0}, {0, 0, 2.9F}, kBlackWall);
  for (const LightDesc& light :
       {LightDesc{.transform = {.position = {0.5F, 2, -5}}, .intensity = 100, .range = 50},
        LightDesc{.type = LightType::kDirectional, .transform = lookAt({0.3F, 1, 0.1F}, {})}}) {
    const Light added = scene.addLight(light);
    const auto lit = [&](glm::vec3 point) {
      const glm::vec3 towards = towardsLight(light, point), crossing = point - towards * (point.y / towards.y);
      return point.y < 0 && crossing.x < 0 && std::abs(crossing.z + 5) < 2.9F ? 0.F : 1.F;
    };
    EXPECT_LT(errorAgainst(draw(), [&](Pixel pixel) { return scattered(pixel, -8, light, even(0.05F), 0, lit); }),
              0.03);
    added.remove();
  }
}

TEST_F(FogTest, ANarrowSunbeamIsSteadyAndGoesOutWithItsShutter) {
  configure("fog_density=0.02 aa=taa");
  addWall(-40);
  // The beam is a sheet across the view, a tenth as deep as the rays are long.
  const Instance shutter = addQuad({0, 60, -56}, {90, 0, 0}, {0, 0, 44}, kBlackWall);
  addQuad({0, 60, 32}, {90, 0, 0}, {0, 0, 40}, kBlackWall);
  const LightDesc sun{
      .type = LightType::kDirectional, .transform = lookAt({0, 1, 0}, {}, {0, 0, 1}), .intensity = 1000};
  scene.addLight(sun);
  const auto inBeam = [](glm::vec3 point) { return point.z > -12 && point.z < -8 ? 1.F : 0.F; };
  const auto errorOf = [&](const HdrImage& image) {
    return errorAgainst(image, [&](Pixel pixel) { return scattered(pixel, -40, sun, even(0.02F), 0, inBeam); });
  };
  const float first = errorOf(draw());
  for (int frame = 0; frame < 16; ++frame) view().draw(camera);
  EXPECT_LT(errorOf(draw()), std::min(0.5F * first, 0.03F));

  shutter.setPosition(shutter.worldPosition() + Vec3{0, 0, 5});
  EXPECT_EQ(largestOf(draw()), 0);
}

TEST_F(FogTest, NoneIsLitBehindAWall) {
  configure("fog_density=0.05 gi=on ambient=1000");
  add(roomMesh({-4, 0, -2}, {44, 3, 2}), kMatte, {.rotation = rotationAbout({1, 0, 0}, 0.01F)});
  addQuad({0, 1.5F, 0}, {0, 0, -3}, {0, 2, 0});
  addPointLight({-0.3F, 2, 0.5F}, 1e4F, 200);
  scene.addLight({.type = LightType::kDirectional, .transform = lookAt({1, 1, 1}, {}), .intensity = 1e5F});
  for (const Vec3 eye : {Vec3{2, 1.5F, 0}, Vec3{10, 1.5F, 0}, Vec3{40, 1.5F, 0}, Vec3{0.2F, 1.5F, -1.7F}}) {
    look({-1, 1.5F, 0}, {-3, 1, 0});
    EXPECT_GT(meanOf(draw()), 0);
    look(eye, {0, 1.5F, 1.5F});
    EXPECT_EQ(largestOf(draw()), 0) << eye.x;
    EXPECT_EQ(largestOf(draw()), 0) << eye.x;
  }
}

TEST_F(FogTest, ALampOnTheCameraLeavesNoTrailAndAllStaysFinite) {
  configure("fog_density=0.05");
  addPointLight({0.3F, -0.2F, -1}, 10, 20).attachTo(camera);
  const HdrImage atRest = draw();
  EXPECT_GT(meanOf(atRest), 0);
  for (const float z : {-1.F / 6, -2.F / 6, -1.F / 6}) {
    camera.setPosition({0, 0, z});
    EXPECT_TRUE(samePicture(draw(), atRest));
  }
  addPointLight({0, 0, -3}, 100, 20).attachTo(camera);
  addPointLight({}, 100, 20).attachTo(camera);
  addWall(-10, glowing(1));
  for (const char* settings :
       {"fog_density=0.05", "fog_density=1e6", "fog_density=1e6 fog_falloff=1000", "fog_density=0"}) {
    configure(settings);
    EXPECT_TRUE(allFinite(draw())) << settings;
  }
  EXPECT_TRUE(std::ranges::none_of(statistics().passes, [](const PassTime& pass) { return pass.name == "fog"; }));
}

TEST_F(FogTest, GlassIsFoggedByItsOwnDistance) {
  configure("fog_density=0.05");
  addWall(-10, glowing({0, 1, 0}));
  const Material pane =
      addQuad({0, 0, -2}, {0.5F, 0, 0}, {0, 0.5F, 0}, {.emissive = {1, 0, 0}, .ior = 1, .transmission = 1}).material();
  EXPECT_TRUE(sameColor(at(draw(), middle()), {0.905F, 0.607F, 0}));

  // What it hides of the fog is the part behind it.
  const LightDesc lamp{.transform = {.position = {0, 2, -1.5F}}, .intensity = 100, .range = 100};
  scene.addLight(lamp);
  for (const Instance& instance : scene.instances()) instance.setCastsShadow(false);
  const float near = scattered(middle(), -2, lamp, even(0.05F)), all = scattered(middle(), -10, lamp, even(0.05F));
  pane.setSurface({.baseColor = {0, 0, 0}, .alpha = 0.75F, .alphaMode = AlphaMode::kBlend, .specular = 0});
  EXPECT_NEAR(at(draw(), middle()).b / (near + 0.25F * (all - near)), 1, 0.02);
}

TEST_F(FogTest, AThinPoleBeforeTheSkyHasNoRim) {
  configure("fog_density=0.05 ambient=10");
  lookDown({0, 20, 0}, 4.9F);
  // Each is one pixel wide, and 2 m past the near plane.
  for (const float x : {0.F, 0.5F}) addQuad({x, 17.99F, 0}, {0.04F, 0, 0}, {0, 0, -9}, kBlackWall);
  const HdrImage image = draw();
  for (int x = 0; x < size.width; ++x) EXPECT_NEAR(at(image, {x, 9}).g, x == 32 || x == 37 ? 0.952F : 10, 0.06) << x;
}

TEST_F(FogTest, ItThinsWithHeight) {
  configure("fog_density=0.2 fog_height=-1 fog_falloff=0.8");
  const auto density = [](glm::vec3 point) { return 0.2F * std::exp(-0.8F * std::max(point.y + 1, 0.F)); };
  addWall(-10);
  const LightDesc lamp{.transform = {.position = {9, 1, -5}}, .intensity = 100, .range = 100};
  const LightDesc sun{.type = LightType::kDirectional, .transform = lookAt({0.2F, 1, 0.5F}, {})};
  scene.addLight(lamp);
  scene.addLight(sun);
  EXPECT_LT(errorAgainst(draw(),
                         [&](Pixel pixel) {
                           return scattered(pixel, -10, lamp, density) + scattered(pixel, -10, sun, density);
                         }),
            0.02);
}

TEST_F(FogTest, AVolumeDimsAndScattersWhereItIs) {
  const Material wall = addWall(-10, glowing(1)).material();
  const FogVolume volume = scene.addFogVolume({.density = 0.5F, .albedo = {1, 1, 0}, .softness = 0},
                                              {.position = {0, 0, -5}, .scale = {1, 1, 0.5F}});
  EXPECT_NEAR(at(draw(), middle()).g, std::exp(-0.5F), 0.005);
  EXPECT_EQ(at(draw(), {2, 2}).g, 1);
  volume.node().setVisible(false);
  EXPECT_EQ(at(draw(), middle()).g, 1);

  volume.node().setVisible(true);
  volume.setTransform({.position = {0, 0, -5}, .scale = {2, 2, 2}});
  volume.setFog({.shape = FogShape::kSphere, .density = 0.5F, .albedo = {1, 1, 0}, .softness = 0.6F});
  const auto density = [](glm::vec3 point) {
    return 0.5F * glm::smoothstep(0.F, 0.6F, 1 - glm::distance(point, {0, 0, -5}) / 2);
  };
  wall.setSurface(kBlackWall);
  const LightDesc lamp{.transform = {.position = {3, 1, -4}}, .intensity = 100, .range = 100};
  scene.addLight(lamp);
  const HdrImage image = draw();
  EXPECT_LT(errorAgainst(image, [&](Pixel pixel) { return scattered(pixel, -10, lamp, density); }), 0.05);
  EXPECT_EQ(at(image, middle()).b, 0);
}

TEST_F(FogTest, NoiseKeepsTheMeanAndDrifts) {
  addWall(-10, glowing(1));
  camera.setLens({.projection = Projection::kOrthographic, .height = 9.8F, .nearPlane = 0.1F, .farPlane = 50});
  scene.addFogVolume({.density = 0.02F, .softness = 0, .noise = 1, .noiseSize = 1, .drift = {0.4F, 0, 0}},
                     {.position = {0, 0, -3}, .scale = {50, 50, 1}});
  size = {66, 49};
  const HdrImage before = draw();
  EXPECT_NEAR(1 - meanOf(before), 1 - std::exp(-0.04F), 0.004);
  EXPECT_GT(largestOf(before) - meanOf(before), 0.015);
  // By four pixels, which are two of the grid's columns.
  scene.advance(2);
  const HdrImage after = draw();
  for (int x = 4; x < 50; ++x) EXPECT_NEAR(at(after, {x + 4, 20}).g, at(before, {x, 20}).g, 1e-3) << x;
}

TEST_F(FogTest, BounceLightAndTheSkyLightIt) {
  // In even light, white fog changes nothing.
  configure("gi=on ambient=5 fog_density=0.3 fog_anisotropy=0.5");
  EXPECT_NEAR(meanOf(draw()), 5, 0.1);
  add(roomMesh({-3, -2, -6}, {3, 2, 2}),
      {.baseColor = {0.5F, 0.5F, 0.5F}, .roughness = 1, .emissive = {1, 1, 1}, .specular = 0});
  view().cut();
  EXPECT_NEAR(meanOf(draw()), 2, 0.1);
  EXPECT_LT(largestOf(draw()), 2.2);
}

TEST_F(FogTest, BudgetsAreCountedAndLoseNoLight) {
  configure("fog_density=0.05 shadows=off");
  size = {33, 25};
  for (int i = 0; i < 1200; ++i) addPointLight({0, 6, -5}, 1, 9);
  const float expected =
      scattered(middle(), -20, {.transform = {.position = {0, 6, -5}}, .intensity = 1200, .range = 9}, even(0.05F));
  EXPECT_NEAR(at(draw(), middle()).g / expected, 1, 0.05);
  EXPECT_EQ(statistics().fogCoarseness, 4U);
  for (int i = 0; i < 260; ++i) scene.addFogVolume({}, {.position = {0, 0, -3.F - i}});
  EXPECT_TRUE(allFinite(draw()));
  EXPECT_EQ(statistics().fogVolumesDropped, 4U);
}

}  // namespace
}  // namespace sconce::test
