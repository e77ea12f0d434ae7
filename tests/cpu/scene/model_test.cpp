#include "assets/texture_source.hpp"
#include "support/fixtures.hpp"

namespace sconce::fixtures {
namespace {

/// A textured post with a lamp and a camera on it. Every image has the same hash.
ModelData lampPost(std::uint8_t red = 0) {
  ModelData model = emptyModel();
  model.images.push_back({"atlas", std::make_shared<TextureSource>(Image{{1, 1}, {red, 0, 0, 255}}, true), 1});
  model.materials[0].textures[0].image = 0;
  model.lights.push_back({.name = "bulb", .range = 3});
  model.cameras.push_back({"eye"});
  model.nodeDetails.push_back({.extras = R"({"breakable":true})"});
  addNode(model, {.name = "post", .mesh = addMesh(model, boxMesh()), .details = 0});
  addNode(model, {.name = "top", .parent = 0, .transform = {{0, 2, 0}}, .light = 0, .camera = 0});
  return model;
}

TEST(Models, CopiesShareResourcesAndHaveObjectsOfTheirOwn) {
  Scene scene;
  const Model model = addModel(scene, lampPost());
  EXPECT_EQ(scene.counts().instances, 0U);
  const Placement first = model.place(), second = model.place({{5, 0, 0}});
  EXPECT_EQ(first.instances().at(0).mesh(), second.instances().at(0).mesh());
  second.lights().at(0).setIntensity(7);
  EXPECT_EQ(first.lights().at(0).intensity(), 1);
  EXPECT_EQ(second.cameras().at(0).worldPosition(), (Vec3{5, 2, 0}));
  EXPECT_TRUE(near(second.bounds(), {{4.5F, -0.5F, -0.5F}, {5.5F, 0.5F, 0.5F}}));
  EXPECT_EQ(scene.findLight("bulb"), first.node("top").light());
  EXPECT_EQ(scene.findCamera("top"), first.cameras().at(0));
  EXPECT_EQ(scene.findNode("post").extras(), R"({"breakable":true})");
  EXPECT_TRUE(
      fails([&] { (void)first.node("pole"); }, "test.glb: no node or joint is named 'pole'; there are: post, top"));
}

TEST(Models, EqualImagesAreStoredOnceAndLastUntilTheirLastUserGoes) {
  Scene scene;
  const Model first = addModel(scene, lampPost()), second = addModel(scene, lampPost()),
              red = addModel(scene, lampPost(255));
  EXPECT_EQ(scene.counts().textures, 2U);
  const Placement placed = second.place();
  const Instance own = scene.addInstance(placed.instances()[0].mesh(), second.materials()[0]);
  for (const Model& model : {first, second, red}) model.unload();
  EXPECT_FALSE(placed.valid());
  EXPECT_EQ(own.material().texture(TextureSlot::kBaseColor).size(), (Size{1, 1}));
  own.remove();
  const SceneCounts counts = scene.counts();
  EXPECT_EQ(counts.textures + counts.meshes + counts.materials + counts.nodes + counts.lights + counts.cameras, 0U);
}

TEST(Models, RemovingACopyTakesWhatIsAttachedAndWhatHasLeftIt) {
  Scene scene;
  const Placement placed = addModel(scene, lampPost()).place();
  const Node flag = scene.addNode(), top = placed.node("top"), elsewhere = scene.addNode();
  flag.attachTo(placed.node("post"));
  top.attachTo(elsewhere);
  placed.instances()[0].remove();
  EXPECT_TRUE(placed.instances().empty());
  EXPECT_EQ(placed.nodes().size(), 2U);
  placed.remove();
  EXPECT_FALSE(flag.valid() || top.valid());
  EXPECT_TRUE(elsewhere.children().empty());
}

TEST(Models, VariantsSwitchMaterialsAndBack) {
  ModelData data = lampPost();
  data.materials.push_back({.name = "rust"});
  data.variants = {"old"};
  data.meshes[0].primitives[0].variantMaterials = {1};
  Scene scene;
  const Placement placed = addModel(scene, data).place();
  placed.setVariant("old");
  EXPECT_EQ(placed.instances()[0].material().name(), "rust");
  placed.setVariant("");
  EXPECT_EQ(placed.instances()[0].material().name(), "plain");
  EXPECT_TRUE(fails([&] { placed.setVariant("new"); }, "there are: old"));
}

TEST(Models, InstancedCopiesStandWhereTheirNodePutsThem) {
  ModelData data = emptyModel();
  data.nodeDetails.push_back({.copies = {Affine(1), Affine(1)}});
  data.nodeDetails[0].copies[0][3] = {1, 0, 0};
  data.nodeDetails[0].copies[1][3] = {100, 0, 0};
  addNode(data, {.transform = {{10, 0, 0}, turn(kY, 90)}, .mesh = addMesh(data, boxMesh()), .details = 0});
  Scene scene;
  const std::vector<Instance> copies = addModel(scene, data).place().instances();
  ASSERT_EQ(copies.size(), 2U);
  EXPECT_TRUE(near(copies[0].worldPosition(), {10, 0, -1}));
  EXPECT_TRUE(near(copies[1].worldPosition(), {10, 0, -100}));
  EXPECT_EQ(scene.query(scene.addCamera({{10, 0, -90}}), 1).instances, std::vector{copies[1]});
}

TEST(Models, AClipOnALevelChangesOnlyWhatItMoves) {
  ModelData data = emptyModel();
  const std::uint32_t mesh = addMesh(data, boxMesh());
  for (int i = 0; i < 3000; ++i) addNode(data, {.transform = {{static_cast<float>(i), 0, 0}}, .mesh = mesh});
  addClip(data, "main", {moves(1234, {{0, 0, 0}, {0, 8, 0}})});
  Scene scene;
  SceneReader reader(scene);
  addModel(scene, data).place().animator().play(0);
  reader.prepare(viewOfAll());
  clear(reader.changes());
  scene.advance(0.5);
  reader.prepare(viewOfAll());
  EXPECT_EQ(reader.changes().instances.indices().size(), 1U);
  EXPECT_EQ(reader.data().instances[1234].world[3], glm::vec3(0, 4, 0));
}

}  // namespace
}  // namespace sconce::fixtures
