#include <random>

#include "animation/deform.hpp"
#include "support/fixtures.hpp"

namespace sconce::fixtures {
namespace {

struct Posing : testing::Test {
  Posing() {
    addClip(data, "bow", {turns(kSpine, {{}, turn(kX, 90), {}})});
    addClip(data, "leap", {moves(kHips, {{0, 1, 0}, {20, 1, 0}})});
  }
  const InstanceRecord& bodyOf(const Placement& placed) {
    return reader.data().instances[placed.instances().at(0).index()];
  }

  /// Runs one frame, and returns whether the placed model's body was posed anew for the view.
  bool posedFor(const Frustum& view, const Placement& placed) {
    reader.prepare(view);
    clear(reader.changes());
    scene.advance(0.125);
    reader.prepare(view);
    return reader.changes().instances.contains(placed.instances().at(0).index());
  }

  DeformedVertices verticesOf(const InstanceRecord& record) {
    DeformedVertices vertices = deform(*reader.data().meshes[record.mesh].geometry, record.deformation->joints,
                                       record.deformation->morphWeights);
    for (glm::vec3& position : vertices.positions) position = record.world * glm::vec4(position, 1);
    return vertices;
  }

  ModelData data = figure();
  Scene scene;
  SceneReader reader{scene};
};

TEST_F(Posing, BoundsComeFromTheFinalPose) {
  const Model model = addModel(scene, data);
  for (const bool additive : {false, true}) {
    const Placement placed = model.place();
    placed.animator().play("leap", {.mode = PlayMode::kOnce, .additive = additive});
    reader.prepare(viewAround({20, 1, 0}, 1));
    scene.advance(1);
    reader.prepare(viewAround({20, 1, 0}, 1));
    EXPECT_TRUE(near(fromGlm(bodyOf(placed).bounds), {{19.8F, 0, -0.1F}, {20.2F, 1.8F, 0.1F}}));
    EXPECT_NEAR(scene.raycast({{20, 1, 5}}).value().distance, 4.9, 1e-4);
    placed.remove();
  }
}

TEST_F(Posing, AScaledAndTurnedArmatureAppliesOnce) {
  ModelData rig = emptyModel();
  addNode(rig, {"Armature", kNone, {{}, turn(kX, 90), {0.01F, 0.01F, 0.01F}}});
  addNode(rig, {"Hips", 0, {{0, 0, -100}, turn(kX, -90)}});
  addNode(rig, {"Spine", 1, {{0, 50, 0}}});
  addNode(rig, {.parent = 0, .mesh = addSkinnedBox(rig, {-0.2F, 0, -0.1F}, {0.2F, 1.8F, 0.1F}, 1), .skin = 0});
  rig.skins.push_back({{1, 2}, {Affine(100), Affine(100)}});
  rig.skins[0].inverseBinds[0][3] = {0, -100, 0};
  rig.skins[0].inverseBinds[1][3] = {0, -150, 0};
  const Model model = addModel(scene, rig);
  const Placement placed = model.place({{3, 0, 0}});
  EXPECT_EQ(model.joints(), (std::vector<std::string>{"Hips", "Spine"}));
  EXPECT_TRUE(near(placed.bounds(), {{2.8F, 0, -0.1F}, {3.2F, 1.8F, 0.1F}}));
  const MeshGeometry& mesh = *rig.meshes[0].primitives[0].geometry;
  const DeformedVertices vertices = verticesOf(bodyOf(placed));
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    EXPECT_TRUE(near(fromGlm(vertices.positions[i]), fromGlm(mesh.positions[i]) + kX * 3));
    EXPECT_TRUE(near(fromGlm(vertices.normals[i]), fromGlm(mesh.normals[i])));
  }
}

TEST_F(Posing, AStillPoseLogsNothingAndAnyChangeOfPoseIsLogged) {
  const Model model = addModel(scene, data);
  const Placement placed = model.place(), twin = model.place();
  const Playback bow = placed.animator().play("bow", {.weight = 0.7F});
  EXPECT_TRUE(posedFor(viewOfAll(), placed));
  EXPECT_FALSE(posedFor(viewOfAll(), twin));
  bow.setSpeed(0);
  EXPECT_FALSE(posedFor(viewOfAll(), placed));

  const std::uint64_t version = bodyOf(twin).deformation->version;
  twin.node("spine").setRotation(turn(kX, 90));
  reader.prepare(viewOfAll());
  EXPECT_TRUE(reader.changes().instances.contains(twin.instances()[0].index()));
  EXPECT_GT(bodyOf(twin).deformation->version, version);
  EXPECT_TRUE(near(twin.bounds(), {{-0.2F, 0, -0.1F}, {0.2F, 1.6F, 0.3F}}));
}

TEST_F(Posing, AnUnseenModelIsPosedOnlyForAShadowOrALightThatShows) {
  const Placement placed = addModel(scene, data).place({{10, 0, 0}});
  placed.animator().play("bow");
  const Frustum view = viewAround({}, 2);
  EXPECT_FALSE(posedFor(view, placed));

  const Light lamp = scene.addLight({.transform = {{12, 1, 0}}, .range = 5});
  EXPECT_FALSE(posedFor(view, placed));
  lamp.setRange(15);
  EXPECT_TRUE(posedFor(view, placed));
  lamp.setCastsShadow(false);
  EXPECT_FALSE(posedFor(view, placed));

  const Light sun = scene.addLight({.type = LightType::kDirectional, .transform = {.rotation = turn(kY, -90)}});
  EXPECT_FALSE(posedFor(view, placed));
  sun.setRotation(turn(kY, 90));
  EXPECT_TRUE(posedFor(view, placed));
  sun.remove();

  lamp.setTransform({});
  lamp.attachTo(placed.node("hand"));
  EXPECT_TRUE(posedFor(view, placed));
  lamp.setRange(1);
  placed.animator().play("bow");
  EXPECT_FALSE(posedFor(view, placed));
}

TEST_F(Posing, WhatIsAttachedToAJointFollowsIt) {
  const Model model = addModel(scene, data);
  const Placement giant = model.place(), rider = model.place({kY});
  const Light flash = scene.addLight({});
  rider.attachTo(giant.node("hand"));
  flash.attachTo(rider.node("hips"));
  giant.animator().play("bow");
  rider.animator().play("leap", {.speed = 0.5F});
  scene.advance(1);
  reader.prepare(viewOfAll());
  EXPECT_TRUE(near(fromGlm(reader.data().lights[flash.index()].position), {10.5F, 1.5F, 2}));
}

TEST_F(Posing, AJointThatCarriedNothingHasItsPoseWhenAskedOrGivenALoad) {
  const Placement placed = addModel(scene, data).place();
  const Playback bow = placed.animator().play("bow", {.speed = 0, .time = 1});
  reader.prepare(viewOfAll());
  EXPECT_TRUE(near(placed.node("spine").transform().rotation, turn(kX, 90)));

  bow.seek(0.5);
  reader.prepare(viewOfAll());
  scene.advance(1);
  const Light flash = scene.addLight({.transform = {kY}});
  flash.attachTo(placed.node("spine"));
  reader.prepare(viewOfAll());
  const float half = std::sqrt(0.5F);
  EXPECT_TRUE(near(fromGlm(reader.data().lights[flash.index()].position), {0, 1.5F + half, half}));
}

TEST_F(Posing, AHeldJointKeepsItsBitsWhileThoseBesideItSwingWide) {
  const Quat held = turn({1, 2, 3}, 40);
  addClip(data, "swing", {turns(kHand, {{}, turn(kX, 170), {}}), turns(kSpine, {held, held, {}})});
  const Placement placed = addModel(scene, data).place();
  placed.animator().play("bow");
  placed.animator().play("swing", {.layer = 1, .mask = {{"spine"}}});
  placed.animator().play("swing", {.weight = 0.6F, .additive = true});
  const Quat first = placed.node("spine").transform().rotation;
  for (int frame = 0; frame < 9; ++frame) {
    scene.advance(0.1);
    EXPECT_EQ(toGlm(placed.node("spine").transform().rotation), toGlm(first));
  }
}

TEST_F(Posing, MorphWeightsComeFromTheFileTheProgramAndClips) {
  ModelData blob = emptyModel();
  MeshExtras extras{.morphTargets = {{std::vector<glm::vec3>(8, {0, 2, 0})}}};
  addNode(blob, {.name = "blob", .mesh = addMesh(blob, boxMesh(), extras), .details = 0});
  blob.meshes[0].morphNames = {"rise"};
  blob.nodeDetails.push_back({.morphWeights = {0.5F}});
  addClip(blob, "rise", {{0, ChannelPath::kWeights, Interpolation::kLinear, {0, 1}, {0, 4}}});
  const Placement placed = addModel(scene, blob).place();
  const Node node = placed.node("blob");
  EXPECT_EQ(node.morphNames(), std::vector<std::string>{"rise"});
  EXPECT_FLOAT_EQ(placed.bounds().max.y, 1.5F);
  node.setMorphWeights(std::array{-1.0F});
  EXPECT_FLOAT_EQ(placed.bounds().min.y, -2.5F);
  placed.animator().play("rise", {.time = 0.75, .additive = true});
  EXPECT_EQ(node.morphWeights(), std::vector{2.0F});
  EXPECT_FLOAT_EQ(scene.raycast({{0, 9, 0}, {0, -1, 0}}).value().position.y, 4.5F);
  EXPECT_TRUE(fails([&] { node.setMorphWeights({}); }, "1 morph targets, not 0"));
}

/// The same seeded crowd in any scene: wild clips, and a long pole in each hand.
class Crowd {
 public:
  explicit Crowd(Scene& scene) {
    ModelData data = figure();
    for (int clip = 0; clip < 3; ++clip) {
      std::vector<ChannelData> channels;
      for (const std::uint32_t joint : {kHips, kSpine, kHand}) {
        channels.push_back(moves(joint, {point(1), point(2), point(1)}));
        channels.push_back(turns(joint, {turn(point(1), 170), turn(point(1), 100), turn(point(1), 40)}));
        channels.push_back(scales(joint, {uniform(0.8F, 1.2F), uniform(0.8F, 1.2F)}));
      }
      addClip(data, std::to_string(clip), channels);
    }
    const Model model = addModel(scene, data);
    const Mesh pole = scene.addMesh(boxMesh({}, {0.1F, 5, 0.1F}));
    for (int i = 0; i < 80; ++i) {
      const float scale = uniform(0.3F, 2);
      members_.push_back(model.place({point(50), turn(point(1), 90), {scale, scale, scale}}));
      members_.back().animator().play(0, {.time = uniform(0, 2)});
      scene.addInstance(pole, model.materials()[0]).attachTo(members_.back().node("hand"));
    }
  }

  void stir() {
    const bool additive = random_() % 2 == 0;
    members_[random_() % members_.size()].animator().play(random_() % 3, {.weight = uniform(0, additive ? 2 : 1),
                                                                          .fade = uniform(0, 1),
                                                                          .layer = static_cast<int>(random_() % 2),
                                                                          .additive = additive});
    members_[random_() % members_.size()].setPosition(point(50));
  }

 private:
  float uniform(float low, float high) { return std::uniform_real_distribution<float>(low, high)(random_); }
  Vec3 point(float reach) { return {uniform(-reach, reach), uniform(-reach, reach), uniform(-reach, reach)}; }

  std::mt19937 random_{4};
  std::vector<Placement> members_;
};

TEST_F(Posing, LazyAndThreadedPosingShowsWhatPosingEverythingDoes) {
  Scene eager;
  SceneReader truth(eager);
  Crowd crowd(scene), twins(eager);
  scene.setAnimationThreads(3);
  int skipped = 0, shown = 0;
  for (int frame = 0; frame < 200; ++frame) {
    const Frustum view = viewAround({40 * std::sin(frame * 0.7F), 0, 40 * std::cos(frame * 0.3F)}, 20);
    for (Crowd* each : {&crowd, &twins}) each->stir();
    for (Scene* each : {&scene, &eager}) each->advance(0.1);
    reader.prepare(view);
    truth.prepare(viewOfAll());
    for (std::size_t i = 0; i < truth.data().instances.size(); ++i) {
      const InstanceRecord &lazy = reader.data().instances[i], &right = truth.data().instances[i];
      const bool same = lazy.bounds == right.bounds && lazy.world == right.world;
      ASSERT_TRUE(same || (!view.touches(lazy.bounds) && !view.touches(right.bounds))) << "frame " << frame;
      skipped += same ? 0 : 1;
      if (!right.deformation || !view.touches(right.bounds)) continue;
      ++shown;
      for (const glm::vec3& vertex : verticesOf(lazy).positions) ASSERT_TRUE(touches(Ball{vertex, 1e-3F}, lazy.bounds));
    }
  }
  EXPECT_GT(skipped, 5000);
  EXPECT_GT(shown, 500);
}

TEST(Deform, WeighsJointsKeepsNormalsOnTheSurfaceAndLeavesUnweightedVertices) {
  MeshGeometry mesh{.positions = {{1, 1, 0}, {1, 1, 0}},
                    .normals = {glm::normalize(glm::vec3(1, 1, 0)), {0, 0, 1}},
                    .influences = {{{0, 1, 0, 0}, {0.5F, 0.5F, 0, 0}}, {}}};
  std::array joints{Affine(1), Affine(1)};
  joints[1][0].x = 3;
  joints[1][3].z = 4;
  const DeformedVertices vertices = deform(mesh, joints, {});
  EXPECT_EQ(vertices.positions[0], glm::vec3(2, 1, 2));
  EXPECT_TRUE(near(fromGlm(vertices.normals[0]), fromGlm(glm::normalize(glm::vec3(1, 2, 0)))));
  EXPECT_EQ(vertices.positions[1], glm::vec3(1, 1, 0));
}

}  // namespace
}  // namespace sconce::fixtures
