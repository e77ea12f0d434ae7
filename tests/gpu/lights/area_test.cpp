#include <functional>

#include <glm/gtc/quaternion.hpp>

#include "gpu/support/gpu_test.hpp"

namespace sconce::test {
namespace {

class AreaLights : public GpuTest {
 protected:
  static LightDesc panelAt(Vec3 place, float nits = 100) {
    return {.type = LightType::kRectangle,
            .transform = lookAt(place, place - Vec3{0, 1, 0}, {0, 0, -1}),
            .intensity = nits,
            .range = 1000};
  }

  /// A point of a light's surface, and its normal times the whole area.
  static std::pair<glm::vec3, glm::vec3> surfaceOf(const LightDesc& light, glm::vec2 share) {
    const glm::vec2 turn(std::cos(2 * kPi * share.y), std::sin(2 * kPi * share.y)), size(light.size.x, light.size.y);
    const float radius = size.x / 2, height = 2 * share.x - 1;
    const glm::vec3 onBall(turn * std::sqrt(1 - height * height), height);
    switch (light.type) {
      case LightType::kRectangle:
        return {{(share - 0.5F) * size, 0}, {0, 0, -size.x * size.y}};
      case LightType::kDisc:
        return {{turn * radius * std::sqrt(share.x), 0}, {0, 0, -kPi * radius * radius}};
      case LightType::kTube:
        return {{height * radius, turn * size.y / 2.F}, glm::vec3(0, turn) * (kPi * size.x * size.y)};
      default:
        return {onBall * radius, onBall * (4 * kPi * radius * radius)};
    }
  }

  /// Of the floor at y = 0, by many points of the light's surface.
  float bruteForce(const LightDesc& light, const Surface& surface, Pixel pixel,
                   const std::function<bool(glm::vec3, glm::vec3)>& hidden) {
    constexpr int kPoints = 3000;
    const Ray ray = rayThrough(pixel);
    const glm::vec3 direction = toGlm(ray.direction),
                    point = toGlm(ray.origin) - direction * (ray.origin.y / direction.y);
    float nits = 0;
    for (int i = 0; i < kPoints; ++i) {
      const auto [local, area] = surfaceOf(light, {(i + 0.5F) / kPoints, glm::fract(0.618034F * i)});
      const glm::vec3 source = toGlm(light.transform.position) + toGlm(light.transform.rotation) * local,
                      towards = glm::normalize(source - point);
      const float seen =
          -glm::dot(toGlm(light.transform.rotation) * area, towards) / glm::dot(source - point, source - point);
      if (seen > 0 && towards.y > 0 && !(hidden && hidden(point, source)))
        nits += seen * evaluateBrdf(surface, {{0, 1, 0}}, towards, -direction).g;
    }
    return nits * light.intensity / kPoints;
  }

  /// The sum of the differences, as a share of the light.
  float errorOf(const LightDesc& light, const Surface& surface,
                const std::function<bool(glm::vec3, glm::vec3)>& hidden = {}) {
    const Light added = scene.addLight(light);
    const HdrImage image = draw();
    added.remove();
    float difference = 0, sum = 0;
    for (int y = 1; y < size.height; y += size.height / 12) {
      for (int x = 1; x < size.width; x += size.width / 16) {
        const float expected = bruteForce(light, surface, {x, y}, hidden);
        difference += std::abs(at(image, {x, y}).g - expected);
        sum += expected;
      }
    }
    return difference / sum;
  }
};

TEST_F(AreaLights, GiveTheirFormFactors) {
  addFloor(40);
  lookDown({0, 0.3F, 0}, 0.1F);
  const Light panel = scene.addLight(panelAt({0, 1, 0}));
  EXPECT_NEAR(luxAt(draw(), {}), 75.2, 0.8);
  for (const float height : {0.5F, 0.98F}) {
    const Instance sheet = addQuad({-5, height, 0}, {5, 0, 0}, {0, 0, 5});
    EXPECT_NEAR(luxAt(draw(), {}), 37.6, 1.2);
    sheet.setPosition({0, height, 0});
    EXPECT_EQ(largestOf(draw()), 0);
    sheet.remove();
  }
  panel.setRotation({});
  panel.setPosition({0, 1, -0.2F});
  EXPECT_EQ(largestOf(draw()), 0);
  panel.remove();
  scene.addLight({.type = LightType::kTube,
                  .transform = {.position = {0, 1, 0}},
                  .intensity = 1000,
                  .range = 100,
                  .size = {2, 0.02F}});
  EXPECT_NEAR(luxAt(draw(), {}), 25.7, 0.3);
}

TEST_F(AreaLights, AgreeWithBruteForceOnEveryLobe) {
  const Material floor = addFloor(40).material();
  look({0, 1.5F, 2.5F}, {0, 0, 0});
  camera.setLens({.verticalFov = 0.8F});
  for (const LightType type : {LightType::kRectangle, LightType::kDisc, LightType::kTube, LightType::kSphere}) {
    const LightDesc light{.type = type,
                          .transform = lookAt({0.2F, 1, -1.5F}, {0, 0, 0.5F}),
                          .intensity = 100,
                          .range = 1000,
                          .size = {1.2F, type == LightType::kTube ? 0.1F : 0.6F}};
    for (const Surface& surface : {kMatte, Surface{.roughness = 0.4F}, Surface{.metallic = 1, .roughness = 0.2F},
                                   Surface{.metallic = 1, .roughness = 0.5F}, Surface{.metallic = 1, .roughness = 1},
                                   Surface{.roughness = 0.8F, .clearcoat = 1, .clearcoatRoughness = 0.2F}}) {
      floor.setSurface(surface);
      EXPECT_LT(errorOf(light, surface), surface == kMatte ? 0.02 : 0.06)
          << "shape " << static_cast<int>(type) << ", roughness " << surface.roughness;
    }
  }
}

TEST_F(AreaLights, PenumbraeAgreeWithBruteForce) {
  size = {129, 97};
  addFloor(40);
  addQuad({-5, 1, 0}, {5, 0, 0}, {0, 0, 5});
  lookDown({0, 0.3F, 0}, 2);
  const auto hidden = [](glm::vec3 point, glm::vec3 source) { return glm::mix(point.x, source.x, 1 / source.y) < 0; };
  LightDesc light = panelAt({0.1F, 2, 0});
  for (const LightType type : {LightType::kRectangle, LightType::kDisc, LightType::kTube, LightType::kSphere}) {
    light.type = type;
    light.size.y = type == LightType::kTube ? 0.05F : 0.5F;
    EXPECT_LT(errorOf(light, kMatte, hidden), 0.025) << static_cast<int>(type);
  }
}

TEST_F(AreaLights, AShadowInAHighlightAgreesWithBruteForce) {
  constexpr Surface kPolished{.metallic = 1, .roughness = 0.15F};
  size = {129, 97};
  addFloor(40, kPolished);
  // Behind the camera, it hides half of the panel.
  addQuad({-5, 1, 0}, {5, 0, 0}, {0, 0, 5});
  look({0, 0.8F, 0.001F}, {});
  LightDesc light = panelAt({0, 2, 0});
  light.size = {6, 6};
  const auto hidden = [](glm::vec3 point, glm::vec3 source) { return glm::mix(point.x, source.x, 1 / source.y) < 0; };
  EXPECT_LT(errorOf(light, kPolished, hidden), 0.06);
}

TEST_F(AreaLights, AJitteredPenumbraHoldsStillAndLeavesNoTrail) {
  configure("aa=host");
  addFloor(40);
  const Instance sheet = addQuad({-5, 1, 0}, {5, 0, 0}, {0, 0, 5});
  lookDown({0, 0.3F, 0}, 0.5F);
  scene.addLight(panelAt({0, 2, 0}));
  for (int frame = 0; frame < 16; ++frame) draw();
  const HdrImage before = draw(), after = draw();
  float change = 0;
  for (std::size_t i = 0; i < after.rgb.size(); ++i) change += std::abs(after.rgb[i] - before.rgb[i]);
  EXPECT_LT(change / static_cast<float>(after.rgb.size()), 0.02F * meanOf(after));

  sheet.setPosition({-3, 1, 0});
  EXPECT_EQ(largestOf(draw()), 0);
  sheet.setPosition({-7, 1, 0});
  const float open = meanOf(draw());
  EXPECT_NEAR(open / meanOf(drawTwin("shadows=off")), 1, 0.01);
}

TEST_F(AreaLights, APanelThatIsSunkInTheFloorLightsItWithItsUpperPart) {
  addFloor(40);
  lookDown({0, 3, -1.5F}, 2);
  for (const float y : {0.F, -0.2F})
    EXPECT_LT(
        errorOf({.type = LightType::kRectangle, .transform = {.position = {0, y, 0}}, .intensity = 100, .range = 1000},
                kMatte),
        0.02)
        << y;
}

TEST_F(AreaLights, ATinyPanelIsAPointLight) {
  const Material floor = addFloor(40).material();
  look({0, 1.5F, 2}, {0, 0, 0});
  camera.setLens({.verticalFov = 0.1F});
  const Transform place = lookAt({0, 1.5F, -2}, {});
  for (const Surface& surface :
       {Surface{.metallic = 1, .roughness = 0.25F}, Surface{.clearcoat = 1, .clearcoatRoughness = 0.2F},
        Surface{.baseColor = {0, 0, 0}, .sheenColor = {1, 1, 1}, .sheenRoughness = 0.5F}}) {
    floor.setSurface(surface);
    const Light panel = scene.addLight(
        {.type = LightType::kRectangle, .transform = place, .intensity = 1e6F, .range = 100, .size = {0.01F, 0.01F}});
    const HdrImage image = draw();
    panel.remove();
    const Light point = scene.addLight({.transform = place, .intensity = 100, .range = 100});
    const HdrImage expected = draw();
    point.remove();
    for (std::size_t i = 0; i < image.rgb.size(); ++i) ASSERT_NEAR(image.rgb[i] / expected.rgb[i], 1, 0.02);
  }
}

TEST_F(AreaLights, ASourceRadiusShowsAsABallInAMirror) {
  addFloor(40, {.metallic = 1, .roughness = 0});
  lookDown({0, 0.5F, 0}, 1.2F);
  scene.addLight({.transform = {.position = {0, 2, 0}}, .intensity = 100, .range = 100, .sourceRadius = 0.4F});
  const HdrImage image = draw();
  const float nits = 100 / (kPi * 0.16F);
  for (const Vec3 point : {Vec3{}, Vec3{0.33F, 0, 0}, Vec3{0.24F, 0, 0.24F}})
    EXPECT_NEAR(radianceAt(image, point).g, nits, 0.03 * nits);
  EXPECT_LT(radianceAt(image, {0.33F, 0, 0.33F}).g, 0.02 * nits);
}

TEST_F(AreaLights, NoneLeaksPastAWallThatIsSeenEdgeOn) {
  size = {96, 64};
  add(roomMesh({-4, 0, -2}, {4, 3, 2}));
  addQuad({0, 1.5F, 0}, {0, 0, 2}, {0, 1.5F, 0});
  scene.addLight(panelAt({-0.52F, 2, 0}, 1e4F));
  for (const float shift : {0.F, 0.31F}) {
    lookDown({shift, 20, 0}, 3.9F);
    const HdrImage image = draw();
    EXPECT_GT(luxAt(image, {-0.1F, 0, 0}), 1000);
    for (int i = 0; i < size.width * size.height; ++i) {
      if (rayThrough({i % size.width, 0}).origin.x < 0) continue;
      ASSERT_EQ(at(image, {i, 0}).g, 0) << i;
    }
  }
}

TEST_F(AreaLights, ItsOwnEmissiveMeshCountsOnceAndHidesNoneOfIt) {
  configure("gi=on");
  const Material floor = addFloor(40, {.baseColor = {0.5F, 0.5F, 0.5F}, .roughness = 1, .specular = 0}).material();
  lookDown({0, 0.3F, 0}, 0.1F);
  scene.addLight(panelAt({0, 1, 0}));
  addBox({-0.5F, 0.98F, -0.5F}, {0.5F, 1.02F, 0.5F}, glowing(100));
  EXPECT_NEAR(luxAt(draw(), {}), 37.6, 1.5);
  floor.setSurface({.metallic = 1, .roughness = 0});
  view().cut();
  EXPECT_NEAR(radianceAt(draw(), {}).g, 100, 3);
  // Away from the light it shines by itself.
  scene.lights()[0].setPosition({30, 1, 0});
  view().cut();
  EXPECT_NEAR(radianceAt(draw(), {}).g, 100, 3);
}

TEST_F(AreaLights, BounceAndLightFogAndBlendedSurfaces) {
  // Half of a sphere's light is bounced, and even.
  const Instance ball =
      add(sphereMesh(2, 24), {.baseColor = {0.5F, 0.5F, 0.5F}, .roughness = 1, .doubleSided = true, .specular = 0});
  scene.addLight(panelAt({0, 0, 0}));
  look({0, 0.3F, 0.2F}, {0, 2, 0});
  configure("gi=on");
  EXPECT_NEAR(meanOf(draw()), 100 * kPi * 0.5F / (16 * kPi) / kPi, 0.1);
  ball.remove();

  configure("");
  const Instance floor = addQuad({0, -1, 0}, {9, 0, 0}, {0, 0, -9},
                                 {.alpha = 0.5F, .roughness = 1, .alphaMode = AlphaMode::kBlend, .specular = 0});
  lookDown({0, -0.5F, 0}, 0.1F);
  EXPECT_NEAR(luxAt(draw(), {0, -1, 0}), 37.6, 0.5);
  floor.remove();

  // Far below it, it gives as many candela as nits; and a line there gets twice that over the distance.
  configure("fog_density=0.0001");
  camera.setLens({.verticalFov = 0.001F});
  look({0, -5, 500}, {0, -5, 0});
  EXPECT_NEAR(meanOf(draw()) / (1e-4F * std::exp(-0.05F) * 200 / 5 / (4 * kPi)), 1, 0.04);
  look({0, 5, 500}, {0, 5, 0});
  EXPECT_EQ(largestOf(draw()), 0);
}

}  // namespace
}  // namespace sconce::test
