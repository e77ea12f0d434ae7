#include "gpu/support/gpu_test.hpp"

namespace sconce::test {
namespace {

class TintedShadows : public GpuTest {
 protected:
  static constexpr Surface kRedGlass{.baseColor = {1, 0.25F, 0}, .roughness = 0, .transmission = 1};

  TintedShadows() { lookDown({0, 0.5F, 0}, 6); }

  Instance addPane(const Surface& surface) { return addQuad({0, 1, 0}, {0.5F, 0, 0}, {0, 0, -0.5F}, surface); }
  Light addAbove(LightType type) {
    return scene.addLight({.type = type,
                           .transform = lookAt({0, 3, 0}, {}, {0, 0, -1}),
                           .intensity = 100,
                           .range = 50,
                           .innerCone = 0.9F,
                           .outerCone = 1});
  }
  /// Of what a point would get with no shadows.
  glm::vec3 shareAt(Vec3 point) { return radianceAt(draw(), point) / radianceAt(drawTwin("shadows=off"), point); }

  Material floor = addFloor(20).material();
};

TEST_F(TintedShadows, GlassAndBlendedSurfacesTintEveryKindOfLight) {
  size = {129, 97};  // The disc's shadow is filtered over several pixels.
  const Material pane = addPane(kRedGlass).material();
  const Texture stained = addTexture({{2, 1}, {255, 0, 0, 255, 0, 0, 255, 255}});
  for (const LightType type : {LightType::kDirectional, LightType::kSpot, LightType::kPoint, LightType::kDisc}) {
    SCOPED_TRACE(static_cast<int>(type));
    const Light light = addAbove(type);
    light.setSize({0.1F, 0.1F});
    pane.setSurface(kRedGlass);
    EXPECT_TRUE(sameColor(shareAt({}), {1, 0.25F, 0}));
    EXPECT_TRUE(sameColor(shareAt({2, 0, 0}), {1, 1, 1}));
    pane.setSurface({.alpha = 0.5F, .alphaMode = AlphaMode::kBlend});
    EXPECT_TRUE(sameColor(shareAt({}), glm::vec3(0.5F)));
    pane.setSurface({.alphaMode = AlphaMode::kBlend});
    EXPECT_EQ(shareAt({}), glm::vec3(0));
    pane.setSurface({.alphaMode = AlphaMode::kAdditive});
    EXPECT_TRUE(sameColor(shareAt({}), {1, 1, 1}));
    pane.setSurface({.transmission = 1});
    pane.setTexture(TextureSlot::kBaseColor, stained, {.magnify = Filter::kNearest});
    EXPECT_TRUE(sameColor(shareAt({-0.35F, 0, 0}), {1, 0, 0}, 0.05F));
    EXPECT_TRUE(sameColor(shareAt({0.35F, 0, 0}), {0, 0, 1}, 0.05F));
    pane.clearTexture(TextureSlot::kBaseColor);
    light.remove();
  }
}

TEST_F(TintedShadows, WhatIsBeforeTheGlassIsNotTintedAndAMovedPaneIsFollowed) {
  const Instance pane = addPane(kRedGlass);
  addAbove(LightType::kPoint);
  addQuad({0, 1.1F, 0}, {0.2F, 0, 0}, {0, 0, -0.2F});
  EXPECT_EQ(shareAt({}), glm::vec3(0));
  pane.setPosition({1, 1, 0});
  EXPECT_TRUE(sameColor(shareAt({1.5F, 0, 0}), {1, 0.25F, 0}));
  pane.setCastsShadow(false);
  EXPECT_TRUE(sameColor(shareAt({1.5F, 0, 0}), {1, 1, 1}));
  pane.setCastsShadow(true);
  pane.setPosition({0, 1, 0});
  lookDown({0, 2, 0}, 6);
  EXPECT_TRUE(sameColor(shareAt({0, 1.1F, 0}), {1, 1, 1}));
}

TEST_F(TintedShadows, FarGlassCostsNoRaysForALampBesideADepthEdge) {
  look({0, 1, 0}, {0, 1, -1});
  addQuad({0, 1, -60}, {90, 0, 0}, {0, 90, 0});
  for (int i = -8; i <= 8; ++i) addQuad({0.25F * i, 1, -3}, {0.08F, 0, 0}, {0, 0.9F, 0});
  addPointLight({0, 1, -2}, 10, 3);
  const HdrImage without = draw();
  const auto rays = statistics().shadowRays;
  addQuad({0, 12, -8}, {1, 0, 0}, {0, 1, 0}, kRedGlass);
  EXPECT_TRUE(samePicture(draw(), without));
  EXPECT_EQ(statistics().shadowRays, rays);
}

TEST_F(TintedShadows, AGlowingBulbLetsOutItsOwnLightAlone) {
  addAbove(LightType::kPoint);
  addSphere({0, 3, 0}, 0.3F, {.emissive = {9, 9, 9}, .alphaMode = AlphaMode::kBlend});
  EXPECT_TRUE(sameColor(shareAt({}), {1, 1, 1}));
  scene.lights()[0].setPosition({0, 5, 0});
  EXPECT_EQ(shareAt({}), glm::vec3(0));
}

TEST_F(TintedShadows, ASlabPassesNoneOfAChannelOf0) {
  addAbove(LightType::kDirectional);
  addBox({-0.5F, 1, -0.5F}, {0.5F, 1.1F, 0.5F},
         {.roughness = 0,
          .specular = 0,
          .transmission = 1,
          .thickness = 0.1F,
          .attenuationColor = {1, 0.25F, 0},
          .attenuationDistance = 0.2F});
  EXPECT_TRUE(sameColor(shareAt({}), {1, 0.5F, 0}));
  EXPECT_EQ(shareAt({}).b, 0);
  lookDown({0, 2, 0}, 6);
  EXPECT_EQ(radianceAt(drawTwin("shadows=off"), {}).b, 0);
}

TEST_F(TintedShadows, FogAndTheSkysLightTakeTheTint) {
  floor.setSurface({.baseColor = {0, 0, 0}, .specular = 0});
  addQuad({0, 1, 0}, {900, 0, 0}, {0, 0, -900}, kRedGlass);
  const Light sun = addAbove(LightType::kDirectional);
  configure("fog_density=0.1");
  EXPECT_TRUE(
      sameColor(radianceAt(draw(), {}), glm::vec3(1, 0.25F, 0) * (100 * (1 - std::exp(-0.049F)) / (4 * kPi)), 0.15F));
  EXPECT_EQ(radianceAt(draw(), {}).b, 0);
  sun.remove();
  floor.setSurface(kMatte);
  configure("gi=on ambient=10");
  EXPECT_TRUE(sameColor(radianceAt(draw(), {}), {10, 2.5F, 0}, 0.03F));
}

}  // namespace
}  // namespace sconce::test
