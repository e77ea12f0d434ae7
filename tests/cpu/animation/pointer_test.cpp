#include <gmock/gmock.h>

#include <sconce/c_interop.hpp>

#include "scene/access.hpp"
#include "support/gltf_file.hpp"

namespace sconce::test {
namespace {

constexpr const char* kLight = "/extensions/KHR_lights_punctual/lights/0/";

class PointerTest : public testing::Test {
 protected:
  /// Nodes 1 and 2 share a light of 50 cd, which the second shapes as a square of 4 square metres. Node 3 is a camera.
  PointerTest() {
    const std::string light = "'extensions': {'KHR_lights_punctual': {'light': 0}}";
    file.set("/extensions/KHR_lights_punctual/lights", "[{'type': 'spot', 'intensity': 50}]");
    file.set("/cameras", "[{'type': 'perspective', 'perspective': {'yfov': 1, 'znear': 0.1}}]");
    file.embedImage(encodePng({1, 1}, 0, 8, "a")).set("/materials/0/emissiveFactor", "[1, 0.5, 0]");
    file.set("/nodes", "[{'mesh': 0, 'children': [1, 2, 3]}, {" + light +
                           "}, {'extras': {'sconce_shape': 'rectangle', 'sconce_size': 2}, " + light +
                           "}, {'camera': 0}]");
    file.set("/extensionsRequired", "['KHR_animation_pointer']");
  }

  /// Two keys, at 0 and 2 s.
  template <class T = float>
  void animate(int clip, const std::string& pointer, const std::vector<T>& values, int width = 1,
               const std::string& interpolation = "LINEAR") {
    const std::string list = "/animations/" + std::to_string(clip);
    const int input = file.addAccessor({0, 2}, 1), output = file.addAccessor(values, width);
    const int sampler =
        file.add(list + "/samplers", "{'input': " + std::to_string(input) + ", 'output': " + std::to_string(output) +
                                         ", 'interpolation': '" + interpolation + "'}");
    file.add(list + "/channels",
             "{'sampler': " + std::to_string(sampler) +
                 ", 'target': {'path': 'pointer', 'extensions': {'KHR_animation_pointer': {'pointer': '" + pointer +
                 "'}}}}");
  }
  Placement place() { return (model = addModel(scene, load(file))).place(); }

  GltfFile file;
  Scene scene;
  Model model;
};

TEST_F(PointerTest, DrivesNodesLightsMaterialsAndCamerasUntilItStops) {
  animate(0, "/nodes/1/translation", {0, 0, 0, 4, 0, 0}, 3);
  animate<std::uint8_t>(0, "/nodes/3/extensions/KHR_node_visibility/visible", {0, 1}, 1, "STEP");
  animate(0, std::string(kLight) + "intensity", {0, 80});
  animate(0, std::string(kLight) + "color", {1, 0, 0, 0, 0, 1}, 3);
  animate(0, "/cameras/0/perspective/yfov", {1, 2});
  animate(0, "/materials/0/pbrMetallicRoughness/baseColorFactor", {0, 0, 0, 1, 1, 1, 1, 0}, 4);
  animate(0, "/materials/0/extensions/KHR_materials_emissive_strength/emissiveStrength", {0, 16});
  animate(0, "/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/offset", {0, 0, 4, 8},
          2);
  const Placement level = place();
  EXPECT_THAT(model.warnings(), testing::IsEmpty());
  const Material material = model.materials().at(0);
  const Surface before = material.surface();
  const Light spot = level.lights().at(0);
  spot.setIntensity(9);

  level.animator().play(0);
  scene.advance(0.5);
  EXPECT_EQ(spot.worldPosition(), (Vec3{1, 0, 0}));
  EXPECT_EQ(spot.intensity(), 20);
  EXPECT_EQ(level.lights().at(1).intensity(), 5);
  EXPECT_EQ(spot.color(), (Color{0.75F, 0, 0.25F}));
  EXPECT_FALSE(level.nodes().at(3).visible());
  EXPECT_EQ(level.cameras().at(0).lens().verticalFov, 1.25F);
  EXPECT_EQ(material.surface().alpha, 0.75F);
  EXPECT_EQ(material.surface().emissive, (Color{4, 2, 0}));
  EXPECT_EQ(material.sampling(TextureSlot::kBaseColor).offset, (Vec2{1, 2}));

  level.animator().stop();
  EXPECT_EQ(spot.intensity(), 9);
  EXPECT_EQ(material.surface(), before);
  EXPECT_TRUE(level.nodes().at(3).visible());
}

TEST_F(PointerTest, FadesLayersAndAddsAsJointsDo) {
  animate(0, std::string(kLight) + "intensity", {10, 10});
  animate(1, std::string(kLight) + "intensity", {30, 70});
  const Placement level = place();
  const Light spot = level.lights().at(0);
  level.animator().play(0, {.weight = 0.25F});
  EXPECT_EQ(spot.intensity(), 40);
  level.animator().play(0);
  level.animator().play(1, {.speed = 0, .fade = 1});
  scene.advance(0.5);
  EXPECT_FLOAT_EQ(spot.intensity(), 20);
  level.animator().play(0);
  level.animator().play(1, {.weight = 2, .time = 1, .additive = true});
  EXPECT_EQ(spot.intensity(), 10 + 2 * 20);
}

TEST_F(PointerTest, ACubicThatOvershootsStaysInRange) {
  animate(0, "/materials/0/pbrMetallicRoughness/roughnessFactor", {0, 0.5F, 1, 0, 0.5F, 0}, 1, "CUBICSPLINE");
  animate(0, "/materials/0/pbrMetallicRoughness/metallicFactor", {0, 0.5F, 9, 0, 0.5F, 0}, 1, "CUBICSPLINE");
  place().animator().play(0, {.time = 1});
  EXPECT_EQ(model.materials().at(0).surface().roughness, 0.5F + 2 * 0.125F);
  EXPECT_EQ(model.materials().at(0).surface().metallic, 1);
}

TEST_F(PointerTest, AllClipsPlayTogetherAndOutlastALook) {
  animate(0, "/nodes/1/translation", {0, 0, 0, 4, 0, 0}, 3);
  animate(1, "/nodes/2/translation", {0, 0, 0, 0, 4, 0}, 3);
  animate(2, std::string(kLight) + "intensity", {0, 80});
  const Placement level = place();
  EXPECT_EQ(level.animator().playAll({.time = 1}).size(), 3U);
  model.setLook(R"({"format": 1, "objects": {"#2": {"intensity": 3}}})");
  const std::vector<Light> lights = level.lights();
  EXPECT_EQ(lights[0].worldPosition() + lights[1].worldPosition(), (Vec3{2, 2, 0}));
  EXPECT_EQ(lights[0].intensity(), 40);
  level.animator().stop();
  EXPECT_EQ(lights[0].intensity(), 3);
  ASSERT_EQ(sconce_play_all(toC(scene), toC(level), nullptr), SCONCE_OK);
  lights[0].node().remove();
  scene.advance(1);
  EXPECT_EQ(lights[1].intensity(), 10);
}

TEST_F(PointerTest, OneAtNothingIsWarnedOfAndWrongKeysAreRefused) {
  for (const char* pointer : {"", "/", "/materials/7/alphaCutoff", "/nodes/99999999999/scale", "/cameras/0/zoom"})
    animate(0, pointer, {0, 1});
  EXPECT_EQ(load(file).warnings.size(), 5U);
  animate(0, std::string(kLight) + "color", {0, 1});
  EXPECT_THAT(refusalOf([&] { load(file); }), testing::HasSubstr("do not match"));
}

}  // namespace
}  // namespace sconce::test
