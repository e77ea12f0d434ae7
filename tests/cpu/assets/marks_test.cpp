#include <gmock/gmock.h>

#include <sconce/level.hpp>

#include "scene/access.hpp"
#include "support/fixtures.hpp"
#include "support/fuzz_seed.hpp"
#include "support/gltf_file.hpp"

namespace sconce::test {
namespace {

/// Node 1 has the extras. It and node 2 share a spot light of 50 cd.
GltfFile markedFile(std::string extras) {
  std::ranges::replace(extras, '\'', '"');
  keepAsSeed("marks", extras);
  GltfFile file;
  const std::string light = "{'KHR_lights_punctual': {'light': 0}}";
  file.set("/extensions/KHR_lights_punctual/lights", "[{'type': 'spot', 'intensity': 50}]");
  file.set("/nodes/0/children", "[1, 2]").set("/nodes/1", "{'name': 'marked'}").set("/nodes/1/extras", extras);
  file.set("/nodes/1/extensions", light).set("/nodes/2/extensions", light);
  return file;
}

TEST(Marks, AllThatGoTogetherFitOnOneNode) {
  Scene scene;
  const Placement placement = addModel(scene, load(markedFile(R"({
      'sconce_light': 'point', 'sconce_intensity': 2, 'sconce_color': [1, 0, 0], 'sconce_range': 9, 'sconce_radius': 0.5,
      'sconce_cone': [0.1, 0.2], 'sconce_flicker': 0.5, 'sconce_flicker_rate': 3, 'sconce_flicker_seed': 4,
      'sconce_no_shadow': 1, 'sconce_fog': 'sphere', 'sconce_fog_density': 2, 'sconce_fog_albedo': 0.5,
      'sconce_fog_noise_size': 3, 'sconce_fog_drift': [1, 0, 0], 'sconce_particles': 'sparks',
      'sconce_particles_scale': 2, 'sconce_particles_rate': 5, 'sconce_particles_brightness': 3, 'sconce_room': 'hall',
      'sconce_enemies': 2, 'sconce_start': true, 'sconce_door': 'hall', 'sconce_to': 'crypt'})")))
                                  .place();
  const Light light = scene.findLight("marked");
  EXPECT_EQ(light.type(), LightType::kPoint);
  EXPECT_EQ(light.range(), 9);
  EXPECT_EQ(light.flicker(), (Flicker{0.5F, 3, 4}));
  EXPECT_FALSE(light.castsShadow());
  EXPECT_EQ(scene.findFogVolume("marked").fog().shape, FogShape::kSphere);
  EXPECT_EQ(scene.findEmitter("marked").desc().rate, 5);
  const LevelDesc level = readLevel(placement);
  EXPECT_EQ(level.rooms.at(0).enemies, 2);
  EXPECT_EQ(level.doors.at(0).to, "crypt");
}

TEST(Marks, GiveALightAShapeAndKeepItsCandela) {
  Scene scene;
  addModel(scene, load(markedFile("{'sconce_shape': 'rectangle', 'sconce_size': [2, 0.25], 'sconce_fog_scale': 3}")))
      .place();
  const LightDesc marked = scene.findLight("marked").desc(), plain = scene.lights().at(1).desc();
  EXPECT_EQ(marked.type, LightType::kRectangle);
  EXPECT_EQ(marked.size, (Vec2{2, 0.25F}));
  EXPECT_EQ(marked.intensity, 100);
  EXPECT_EQ(marked.fogScale, 3);
  EXPECT_EQ(plain.type, LightType::kSpot);
  EXPECT_EQ(plain.fogScale, 1);
}

TEST(Marks, MakeALightOrFogOfAnEmptyNode) {
  GltfFile file;
  file.set("/nodes/0/name", "'empty'")
      .set("/nodes/0/extras", R"({'sconce_shape': 'disc', 'sconce_size': 0.5, 'sconce_nits': 7,
      'sconce_color': [1, 0.5, 0, 1], 'sconce_fog': 'sphere', 'sconce_fog_density': 2, 'sconce_fog_drift': [1, 0, 0]})");
  Scene scene;
  const Placement placement = addModel(scene, load(file)).place();
  EXPECT_EQ(scene.findLight("empty").intensity(), 7);
  EXPECT_EQ(scene.findLight("empty").color(), (Color{1, 0.5F, 0}));
  const FogVolume volume = scene.findFogVolume("empty");
  EXPECT_EQ(volume.fog(), (Fog{.shape = FogShape::kSphere, .density = 2, .drift = {1, 0, 0}}));
  placement.remove();
  EXPECT_FALSE(volume.valid());
}

TEST(Marks, PlaceAPresetThatIsBurningAlready) {
  Scene scene;
  const Model model =
      addModel(scene, load(markedFile("{'sconce_particles': 'fire', 'sconce_particles_scale': 0.5, "
                                      "'sconce_particles_rate': 20, 'sconce_particles_brightness': 2}")));
  const Placement placement = model.place();
  const Emitter fire = scene.findEmitter("marked");
  const EmitterDesc preset = emitterPreset(EmitterPreset::kFire, 0.5F);
  EXPECT_EQ(fire.desc().motion, preset.motion);
  EXPECT_EQ(fire.desc().rate, 20);
  EXPECT_EQ(fire.desc().look.keys[1].emissive.r, 2 * preset.look.keys[1].emissive.r);
  EXPECT_GT(fire.particleCount(), 10U);
  EXPECT_NO_THROW(static_cast<void>(readLevel(model.place())));
  EXPECT_NE(scene.emitters().at(1).desc().seed, fire.desc().seed);
  placement.remove();
  EXPECT_FALSE(fire.valid());
  EXPECT_THAT([] { load(markedFile("{'sconce_particles': 'rain'}")); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("fire, smoke, sparks, dust")));
}

TEST(Marks, OfLightsAndFogAreKnownToALevel) {
  Scene scene;
  const Placement placement = addModel(scene, load(markedFile(R"({'sconce_room': 'hall', 'sconce_shape': 'disc',
      'sconce_size': 1, 'sconce_nits': 7, 'sconce_color': [1, 1, 1], 'sconce_fog_scale': 2, 'sconce_fog': 'box',
      'sconce_fog_density': 2, 'sconce_fog_albedo': [1, 1, 1], 'sconce_fog_softness': 0, 'sconce_fog_noise': 0,
      'sconce_fog_noise_size': 1, 'sconce_fog_drift': [1, 0, 0]})")))
                                  .place();
  EXPECT_EQ(readLevel(placement).rooms.at(0).name, "hall");
}

TEST(Marks, OneThatIsWrongIsRefusedByName) {
  for (const auto& [extras, cause] :
       {std::pair("{'sconce_shape': 'star'}", "sconce_shape: "),
        {"{'sconce_shape': 'tube', 'sconce_size': [1]}", "sconce_size: it must have 2"},
        {"{'sconce_shape': 'tube', 'sconce_size': 0}", "sconce_size: it must be from"},
        {"{'sconce_fog': 'box', 'sconce_fog_albedo': 2}", "sconce_fog_albedo: it must be from 0 to 1"},
        {"{'sconce_fog': 1}", "sconce_fog: "},
        {"{'sconce_fog_scale': -1}", "sconce_fog_scale: "}}) {
    EXPECT_THAT(refusalOf([file = markedFile(extras).glb()] { load(file); }), testing::HasSubstr(cause));
  }
}

TEST(Marks, TheApiRefusesTheSameValues) {
  Scene scene;
  const Light sun = scene.addLight({.type = LightType::kDirectional});
  EXPECT_TRUE(fixtures::fails([&] { scene.addFogVolume({.softness = 2}); }, "softness"));
  EXPECT_TRUE(fixtures::fails([&] { scene.addLight({.type = LightType::kDisc, .size = {0, 1}}); }, "size"));
  EXPECT_TRUE(fixtures::fails([&] { sun.setFogScale(-1); }, "fogScale"));
  EXPECT_TRUE(fixtures::fails([&] { sun.setPattern(scene.addTexture({{1, 1}, {0, 0, 0, 0}})); }, "pattern"));
  EXPECT_TRUE(scene.fogVolumes().empty());
}

}  // namespace
}  // namespace sconce::test
