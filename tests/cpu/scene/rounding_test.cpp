#include "support/fixtures.hpp"

namespace sconce::fixtures {
namespace {

constexpr float kJustUnder = -1e-8F, kJustOver = 1.0000001F;

TEST(TheEndOfAFade, CountsAsTheLimitForSurfacesAndFog) {
  Scene scene;
  const Material material = scene.addMaterial({.alpha = kJustUnder, .emissive = {kJustUnder, 1, 2}});
  EXPECT_EQ(material.surface(), (Surface{.alpha = 0, .emissive = {0, 1, 2}}));
  material.setSurface({.alpha = kJustOver, .roughness = kJustUnder, .transmission = kJustUnder});
  EXPECT_EQ(material.surface(), (Surface{.alpha = 1, .roughness = 0, .transmission = 0}));
  EXPECT_TRUE(fails([&] { material.setSurface({.alpha = -1e-3F}); }, "alpha must be from 0 to 1, not -0.001"));

  const Instance instance = scene.addInstance(scene.addMesh(boxMesh()), material);
  instance.setTint({kJustUnder, 1, 1});
  EXPECT_EQ(instance.tint().r, 0);

  const FogVolume volume = scene.addFogVolume({.density = kJustUnder});
  EXPECT_EQ(volume.fog().density, 0);
  volume.setFog({.albedo = {kJustOver, kJustUnder, 1}, .noise = kJustUnder});
  EXPECT_EQ(volume.fog(), (Fog{.albedo = {1, 0, 1}}));
}

TEST(TheEndOfAFade, CountsAsTheLimitForLights) {
  Scene scene;
  EXPECT_EQ(scene.addLight({.intensity = kJustUnder}).intensity(), 0);
  const Light light = scene.addLight({.range = 5, .sourceRadius = 1});
  light.setIntensity(kJustUnder);
  light.fadeTo({kJustUnder, 1, 1}, kJustUnder);
  light.setRange(kJustUnder);
  light.setCone(kJustOver, 1);
  light.setSourceRadius(kJustUnder);
  light.setFogScale(kJustUnder);
  light.setPulse({.depth = kJustOver});
  light.setFlicker({.depth = kJustUnder});
  const LightDesc d = light.desc();
  EXPECT_EQ((std::vector{d.intensity, d.color.r, d.range, d.sourceRadius, d.fogScale, light.flicker().depth}),
            std::vector(6, 0.0F));
  EXPECT_EQ(std::pair(d.innerCone, light.pulse().depth), std::pair(1.0F, 1.0F));
  EXPECT_TRUE(fails([&] { light.setIntensity(-1e-3F); }, "intensity"));
}

TEST(TheEndOfAFade, CountsAsTheLimitForClipsAndTime) {
  ModelData data = figure();
  addClip(data, "rise", {moves(kHips, {kY * 1e6F})});
  Scene scene;
  const Placement placed = addModel(scene, data).place();
  const Playback rise =
      placed.animator().play("rise", {.weight = kJustOver, .fade = kJustUnder, .mask = {{"hips", kJustOver}}});
  EXPECT_EQ(placed.node("hips").worldPosition(), kY * 1e6F);
  rise.setWeight(kJustUnder);
  EXPECT_EQ(placed.node("hips").worldPosition(), kY);
  scene.advance(kJustUnder);
  EXPECT_EQ(scene.time(), 0);
}

}  // namespace
}  // namespace sconce::fixtures
