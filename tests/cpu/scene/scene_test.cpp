#include "support/fixtures.hpp"

namespace sconce::fixtures {
namespace {

constexpr float kNan = std::numeric_limits<float>::quiet_NaN(), kInfinity = std::numeric_limits<float>::infinity();
constexpr ErrorCode kStale = ErrorCode::kStaleHandle;

struct SceneTest : testing::Test {
  Instance addBox(const Transform& transform = {}) { return scene.addInstance(mesh, material, transform); }

  Scene scene;
  Mesh mesh = scene.addMesh(boxMesh());
  Material material = scene.addMaterial();
};
using Handles = SceneTest;
using Nodes = SceneTest;
using Changes = SceneTest;

std::vector<std::uint32_t> listOf(const ChangedSet& set) { return {set.indices().begin(), set.indices().end()}; }

TEST_F(Handles, AStaleOneNeverReachesTheNextObjectInItsSlot) {
  const Light old = scene.addLight({.intensity = 1});
  const std::uint32_t index = old.index();
  old.remove();
  const Light next = scene.addLight({.intensity = 2});
  ASSERT_EQ(next.index(), index);
  EXPECT_FALSE(old.valid());
  EXPECT_NE(old, next);
  EXPECT_TRUE(fails([&] { old.setIntensity(9); }, "light has been removed", kStale));
  EXPECT_TRUE(fails([&] { old.setPosition({}); }, "light has been removed", kStale));
  EXPECT_EQ(next.intensity(), 2);
  EXPECT_TRUE(fails([] { Light().setEnabled(true); }, "empty", kStale));
}

TEST_F(Handles, AreRefusedByAnotherScene) {
  Scene other;
  EXPECT_FALSE(other.contains(mesh));
  EXPECT_TRUE(fails([&] { other.addInstance(mesh, other.addMaterial()); }, "another scene", kStale));
  EXPECT_TRUE(fails([&] { other.addNode().attachTo(scene.addNode()); }, "another scene", kStale));
  EXPECT_TRUE(fails([&] { SceneReader(other).check(mesh); }, "another scene", kStale));
}

TEST_F(Handles, FollowAMovedSceneAndGoStaleWithItWhileAReaderLivesOn) {
  addBox();
  SceneReader reader(scene);
  Scene owner = std::move(scene);
  EXPECT_TRUE(owner.contains(mesh));
  owner = Scene();
  EXPECT_TRUE(fails([&] { (void)mesh.name(); }, "scene is gone", kStale));
  reader.prepare(viewOfAll());
  EXPECT_TRUE(reader.data().instances.at(0).drawn);
}

TEST_F(SceneTest, RefusesBadValuesByNameAndStaysAsItWas) {
  const Instance box = addBox({{1, 2, 3}});
  const Light light = scene.addLight({});
  EXPECT_TRUE(fails([&] { box.setPosition({kNan, 0, 0}); }, "position"));
  EXPECT_TRUE(fails([&] { box.setRotation({0, 0, 0, 0}); }, "rotation"));
  EXPECT_TRUE(fails([&] { box.setMatrix({{kInfinity}}); }, "matrix"));
  EXPECT_TRUE(fails([&] { addBox({.scale = {1, kInfinity, 1}}); }, "scale"));
  EXPECT_TRUE(fails([&] { scene.addLight({.intensity = kNan}); }, "intensity"));
  EXPECT_TRUE(fails([&] { light.setColor({1, -1, 1}); }, "color"));
  EXPECT_TRUE(fails([&] { light.setRange(kInfinity); }, "range"));
  EXPECT_TRUE(fails([&] { light.setCone(1, 0.5F); }, "innerCone"));
  EXPECT_TRUE(fails([&] { light.setFlicker({.depth = 2}); }, "depth"));
  EXPECT_TRUE(fails([&] { material.setSurface({.roughness = kNan}); }, "roughness"));
  EXPECT_TRUE(fails([&] { scene.addCamera({}, {.nearPlane = 0}); }, "nearPlane"));
  EXPECT_TRUE(fails([&] { scene.addTexture({{2, 2}, {1, 2, 3}}); }, "16 bytes"));
  EXPECT_TRUE(fails([&] { scene.advance(-1); }, "advance"));
  EXPECT_TRUE(fails([&] { (void)scene.raycast({{}, {}}); }, "direction"));
  EXPECT_TRUE(fails([&] { scene.load("no-such-model.glb"); }, "no-such-model.glb", ErrorCode::kBadFile));
  EXPECT_EQ(box.transform(), (Transform{{1, 2, 3}}));
  EXPECT_EQ(scene.counts().nodes, 2U);
  EXPECT_EQ(scene.counts().materials, 1U);
}

TEST_F(SceneTest, KeepsWhatIsInUse) {
  const Texture texture = scene.addTexture({{1, 1}, {1, 2, 3, 4}});
  material.setTexture(TextureSlot::kNormal, texture);
  const Instance box = addBox();
  EXPECT_EQ(scene.counts().triangles, 12U);
  EXPECT_TRUE(fails([&] { mesh.remove(); }, "in use"));
  EXPECT_TRUE(fails([&] { material.remove(); }, "in use"));
  EXPECT_TRUE(fails([&] { texture.remove(); }, "in use"));
  box.remove();
  mesh.remove();
  material.remove();
  texture.remove();
  const SceneCounts counts = scene.counts();
  EXPECT_EQ(counts.meshes + counts.materials + counts.textures + counts.nodes + counts.triangles, 0U);
}

TEST_F(Nodes, ChildrenFollowAndStayPutWhenDetached) {
  const Node parent = scene.addNode({{10, 0, 0}, turn(kY, 90), {2, 2, 2}});
  const Instance box = addBox({kX});
  box.attachTo(parent);
  EXPECT_TRUE(near(box.bounds(), {{9, -1, -3}, {11, 1, -1}}));
  EXPECT_EQ(parent.children(), std::vector{box.node()});
  box.detach();
  parent.remove();
  EXPECT_TRUE(near(box.worldPosition(), {10, 0, -2}));
  EXPECT_FALSE(box.node().parent().valid());
}

TEST_F(Nodes, ALoopIsRefused) {
  const Node a = scene.addNode(), b = scene.addNode();
  b.attachTo(a);
  EXPECT_TRUE(fails([&] { a.attachTo(b); }, "attached to itself"));
  EXPECT_TRUE(fails([&] { a.attachTo(a); }, "attached to itself"));
}

TEST_F(Nodes, AMatrixKeepsItsShear) {
  const Node node = scene.addNode();
  Mat4 sheared{{1, 0, 0, 0, 0.5F, 1, 0, 0, 0, 0, 1, 0, 1, 2, 3, 1}};
  node.setMatrix(sheared);
  EXPECT_EQ(node.worldMatrix(), sheared);
  node.setPosition({7, 2, 3});
  sheared.elements[12] = 7;
  EXPECT_EQ(node.worldMatrix(), sheared);
}

TEST_F(Nodes, HidingAndRemovingReachAllBelowHoweverDeep) {
  const Instance box = addBox();
  const Light light = scene.addLight({});
  light.attachTo(box);
  Node top = box.node();
  for (int i = 0; i < 50000; ++i) {
    const Node above = scene.addNode();
    top.attachTo(above);
    top = above;
  }
  for (const bool visible : {false, true}) {
    top.setVisible(visible);
    const Found found = scene.query(Sphere{{}, 1});
    EXPECT_EQ(found.instances.size() + found.lights.size(), visible ? 2U : 0U);
  }
  top.remove();
  EXPECT_FALSE(box.valid() || light.valid());
  EXPECT_EQ(scene.counts().nodes, 0U);
}

TEST_F(Nodes, WhatHasNoAreaOrOverflowsIsNotDrawn) {
  const Instance point = addBox({.scale = {0, 0, 0}}), flat = addBox({.scale = {1, 0, 1}}),
                 huge = addBox({.scale = {1e30F, 1, 1}});
  huge.attachTo(scene.addNode({.scale = {1e30F, 1, 1}}));
  EXPECT_EQ(scene.query(Sphere{{}, 10}).instances, std::vector{flat});
  EXPECT_TRUE(point.visible());
}

TEST_F(Changes, AReaderStartsWithEverythingAndThenHearsOnlyOfEdits) {
  const Instance still = addBox(), mover = addBox();
  const Light steady = scene.addLight({}), edited = scene.addLight({});
  SceneReader reader(scene);
  reader.prepare(viewOfAll());
  ChangeLog& log = reader.changes();
  EXPECT_TRUE(log.meshes.contains(0) && log.materials.contains(0) && log.instances.contains(still.index()) &&
              log.lights.contains(steady.index()));
  EXPECT_TRUE(log.instanceTree.nodes.contains(reader.data().instanceTree.root));
  clear(log);

  mover.setPosition(kX);
  mover.setPosition(kY);
  edited.setColor({1, 0, 0});
  still.setPosition({});
  steady.setIntensity(1);
  material.setSurface({});
  reader.prepare(viewOfAll());
  EXPECT_EQ(listOf(log.instances), std::vector{mover.index()});
  EXPECT_EQ(listOf(log.lights), std::vector{edited.index()});
  EXPECT_TRUE(log.materials.indices().empty() && log.lightTree.cells.indices().empty());
  EXPECT_EQ(reader.data().instances[mover.index()].world[3], glm::vec3(0, 1, 0));
}

TEST_F(Changes, EachReaderHasItsOwnLogAndSeesASlotReused) {
  const Instance old = addBox();
  SceneReader first(scene), second(scene);
  first.prepare(viewOfAll());
  const std::uint32_t generation = first.data().instances[0].generation;
  clear(first.changes());
  clear(second.changes());
  old.remove();
  EXPECT_FALSE(first.data().instances[0].drawn);
  addBox();
  first.prepare(viewOfAll());
  clear(first.changes());
  EXPECT_EQ(listOf(second.changes().instances), std::vector{0U});
  EXPECT_NE(second.data().instances[0].generation, generation);
  EXPECT_TRUE(first.changes().instances.indices().empty());
}

}  // namespace
}  // namespace sconce::fixtures
