#include <unordered_map>
#include <unordered_set>

#include "support/fixtures.hpp"
#include "support/temp_folder.hpp"

namespace sconce::fixtures {
namespace {

TEST(AnyHandle, IsAKeyThatOutlastsItsObject) {
  Scene scene, other;
  const Light first = scene.addLight({});
  std::unordered_map<Light, int> numbers{{first, 1}, {other.addLight({}), 2}};
  first.remove();
  numbers[scene.addLight({})] = 3;
  EXPECT_EQ(numbers.at(first), 1);
  EXPECT_EQ(numbers.at(other.lights()[0]), 2);
  EXPECT_EQ(numbers.at(scene.lights()[0]), 3);

  std::unordered_set<std::size_t> hashes;
  for (int i = 0; i < 1000; ++i) {
    const Camera camera = scene.addCamera();
    hashes.insert({std::hash<Camera>()(camera), std::hash<Handle>()(camera.node())});
    if (i % 2 == 0) camera.remove();
  }
  EXPECT_EQ(hashes.size(), 2000U);
}

TEST(AnyHandle, UserDataBelongsToOneObjectAndGoesWithIt) {
  constexpr std::uint64_t kWide = 0xFEDCBA9876543210;
  Scene scene;
  const Light light = scene.addLight({});
  light.setUserData(kWide);
  EXPECT_EQ(scene.lights()[0].userData(), kWide);
  EXPECT_EQ(light.node().userData(), 0U);
  light.remove();
  EXPECT_EQ(scene.addLight({}).userData(), 0U);
  EXPECT_TRUE(fails([&] { light.setUserData(1); }, "removed", ErrorCode::kStaleHandle));
}

TEST(AnyHandle, WhatIsAttachedToAModelLeadsToTheNearestPlacement) {
  Scene scene;
  const Model model = addModel(scene, figure());
  const Placement horse = model.place(), rider = model.place();
  const Light torch = scene.addLight({});
  EXPECT_EQ(torch.placement(), Placement());
  rider.attachTo(horse.node("spine"));
  torch.attachTo(rider.node("hand"));
  EXPECT_EQ(torch.placement(), rider);
  EXPECT_EQ(rider.placement(), rider);
  EXPECT_EQ(horse.instances()[0].placement(), horse);
}

TEST(Removing, AJointIsRefusedWhileASkinFollowsIt) {
  ModelData data = figure();
  addNode(data, {"socket", kHand});
  Scene scene;
  const Placement placed = addModel(scene, data).place();
  for (const char* joint : {"hips", "hand"})
    EXPECT_TRUE(fails([&] { placed.node(joint).remove(); }, std::string(joint) + "' cannot be removed"));
  EXPECT_EQ(placed.joints().size(), 3U);
  for (const char* node : {"socket", "body", "spine"}) placed.node(node).remove();
  EXPECT_EQ(placed.joints(), std::vector{placed.node("hips")});
}

TEST(Removing, AJointGoesTogetherWithItsSkin) {
  ModelData data = figure();
  data.nodes.back().parent = kHips;
  Scene scene;
  const Placement placed = addModel(scene, data).place();
  placed.node("hips").remove();
  EXPECT_TRUE(placed.nodes().empty());
}

TEST(Removing, ATextureIsRefusedWhileAnEffectUsesIt) {
  const test::TempFolder folder;
  Scene scene;
  const Effect effect = scene.loadEffect(folder.write("wire.glsl", R"(uniform sampler2D map;
    void changeSurface(inout Surface s) { s.color = textureLod(map, s.uv, 0.0).rgb * fwidth(s.uv.x); })"));
  const Mesh mesh = scene.addMesh(boxMesh());
  const auto refusedUntil = [&](const auto& user, const std::function<void()>& letGo) {
    const Texture texture = scene.addTexture({{1, 1}, {1, 2, 3, 4}});
    user.setParameter("map", texture);
    EXPECT_TRUE(fails([&] { texture.remove(); }, "in use, as 'map' of"));
    letGo();
    texture.remove();
    EXPECT_EQ(scene.counts().textures, 0U);
  };
  const Instance instance = scene.addInstance(mesh, scene.addMaterial());
  instance.material().setEffect(effect);
  refusedUntil(effect, [&] { effect.setParameter("map", Texture()); });
  refusedUntil(instance, [&] { instance.setEffect({}); });
  refusedUntil(instance, [&] { instance.remove(); });
  refusedUntil(effect, [&] { effect.remove(); });
}

}  // namespace
}  // namespace sconce::fixtures
