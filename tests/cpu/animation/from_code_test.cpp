#include "support/fixtures.hpp"

namespace sconce::fixtures {
namespace {

/// The fixtures' figure, with a box in its hand.
ModelDesc figureFromCode() {
  ModelDesc desc{"puppet", {{"hips", -1, {kY}}, {"spine", 0, {kY * 0.5F}}, {"hand", 1, {kX * 0.5F}}}};
  desc.parts = {{boxMesh({-0.2F, 0, -0.1F}, {0.2F, 1.8F, 0.1F}), {.roughness = 0.25F}},
                {.mesh = boxMesh(), .joint = 2}};
  for (const Vec3& corner : desc.parts[0].mesh.positions)
    desc.parts[0].skin.push_back({{0, 1}, {corner.y < 1 ? 3.0F : 0, corner.y < 1 ? 0 : 3.0F}});
  return desc;
}

TEST(ModelsFromCode, MoveAsTheSameModelFromAFileDoes) {
  ModelData data = figure();
  addClip(data, "bow", {moves(kHips, {kY, kX}), turns(kSpine, {{}, turn(kX, 90)}), scales(kSpine, {1, 2, 3})});
  Scene scene;
  const Model model = scene.buildModel(figureFromCode());
  model.addClip({"bow",
                 {{.joint = "hips", .times = {0, 1}, .positions = {kY, kX}},
                  {.joint = "spine", .times = {0, 1}, .rotations = {{0, 0, 0, 5}, turn(kX, 90)}},
                  {.joint = "spine", .times = {0, 2}, .scales = {{1, 1, 1}, {3, 3, 3}}}}});
  EXPECT_EQ(model.joints(), (std::vector<std::string>{"hips", "spine", "hand"}));
  EXPECT_EQ(model.clips().at(0).duration, 2);
  EXPECT_EQ(model.materials().at(0).surface().roughness, 0.25F);
  const Placement placed = model.place(), expected = addModel(scene, data).place();
  for (const double time : {0.0, 0.4, 1.7}) {
    for (const Placement& each : {placed, expected}) each.animator().play("bow", {.time = time});
    EXPECT_TRUE(near(placed.instances()[0].bounds(), expected.bounds())) << time;
    EXPECT_TRUE(near(placed.instances()[1].worldPosition(), expected.node("hand").worldPosition())) << time;
  }
}

TEST(ModelsFromCode, TakeAnInverseBindAndEachInterpolation) {
  Scene scene;
  const Model model = scene.buildModel({.joints = {{"root", -1, {kY * 5}, Mat4{}}},
                                        .parts = {{.mesh = boxMesh({}, {1, 1, 1}), .skin = {8, {{}, {1}}}}}});
  const Placement placed = model.place();
  EXPECT_TRUE(near(placed.bounds().min, kY * 5));
  model.addClip(
      {"step", {{.joint = "root", .times = {0, 1}, .positions = {{}, kX}, .interpolation = Interpolation::kStep}}});
  model.addClip({"ease",
                 {{.joint = "root",
                   .times = {0, 1},
                   .positions = {{}, {}, {}, {}, kX, {}},
                   .interpolation = Interpolation::kCubic}}});
  placed.animator().play("step", {.time = 0.25});
  EXPECT_TRUE(near(placed.bounds().min, {}));
  placed.animator().play("ease", {.time = 0.25});
  EXPECT_TRUE(near(placed.bounds().min, kX * (0.25F * 0.25F * (3 - 2 * 0.25F))));
}

TEST(ModelsFromCode, AClipMovesTheMorphTargetsOfAFile) {
  ModelData data = emptyModel();
  const MorphTarget lift{std::vector(8, glm::vec3(0, 1, 0))};
  addNode(data, {.name = "face", .mesh = addMesh(data, boxMesh(), {.morphTargets = {lift, lift}})});
  Scene scene;
  const Model model = addModel(scene, data);
  model.addClip({"smile", {{.joint = "face", .times = {0, 1}, .morphWeights = {0, 1, 1, 3}}}});
  const Placement placed = model.place();
  placed.animator().play("smile", {.time = 0.5});
  EXPECT_EQ(placed.node("face").morphWeights(), (std::vector{0.5F, 2.0F}));
}

TEST(ModelsFromCode, AFaultyModelIsRefusedWhole) {
  Scene scene;
  const auto building = [&](const std::function<void(ModelDesc&)>& spoil) {
    ModelDesc desc = figureFromCode();
    spoil(desc);
    return [&scene, desc] { scene.buildModel(desc); };
  };
  EXPECT_TRUE(
      fails(building([](ModelDesc& d) { d.joints[1].parent = 1; }), "joint 'spine' must be from -1 to 0, not 1"));
  EXPECT_TRUE(fails(building([](ModelDesc& d) { d.joints[1].transform.scale = {}; }), "'spine' has no size"));
  EXPECT_TRUE(fails(building([](ModelDesc& d) { d.joints.clear(); }), "no joints"));
  EXPECT_TRUE(fails(building([](ModelDesc& d) { d.parts[0].skin[0].joints[0] = 3; }), "from 0 to 2, not 3"));
  EXPECT_TRUE(fails(building([](ModelDesc& d) { d.parts[0].skin[0].weights[2] = -1; }), "a weight in the skin"));
  EXPECT_TRUE(fails(building([](ModelDesc& d) { d.parts[0].skin.pop_back(); }), "has 7 elements"));
  EXPECT_TRUE(fails(building([](ModelDesc& d) { d.parts[0].joint = 0; }), "cannot stand on a joint"));
  EXPECT_TRUE(fails(building([](ModelDesc& d) { d.parts[1].joint = 3; }), "the joint of the mesh 'box'"));
  EXPECT_TRUE(fails(building([](ModelDesc& d) { d.parts[0].mesh.updatable = true; }), "updatable"));
  EXPECT_EQ(scene.counts().meshes + scene.counts().materials, 0U);
}

TEST(ModelsFromCode, AFaultyClipIsRefusedWhole) {
  Scene scene;
  const Model model = scene.buildModel(figureFromCode());
  const auto adding = [&](const JointKeys& keys) {
    return [=] { model.addClip({"bad", {{"hips", {0}, {kY}}, keys}}); };
  };
  EXPECT_TRUE(fails(adding({"tail", {0}, {kY}}), "puppet: no joint is named 'tail'"));
  EXPECT_TRUE(fails(adding({"hand", {}, {kY}}), "no times of 'hand' in the clip 'bad'"));
  EXPECT_TRUE(fails(adding({"hand", {1, 0}, {kY, kY}}), "out of order"));
  EXPECT_TRUE(fails(adding({"hand", {-1}, {kY}}), "not -1"));
  EXPECT_TRUE(fails(adding({"hand", {0}}), "no values"));
  EXPECT_TRUE(fails(adding({"hand", {0, 1}, {kY}}), "must number 2, not 1"));
  EXPECT_TRUE(fails(adding({"hand", {0}, {{NAN, 0, 0}}}), "must be finite"));
  EXPECT_TRUE(fails(adding({"hand", {0}, {}, {{0, 0, 0, 0}}}), "length of a rotation"));
  EXPECT_TRUE(fails(adding({.joint = "hand", .times = {0}, .morphWeights = {1}}), "must number 0, not 1"));
  EXPECT_TRUE(fails(adding({"hips", {0}, {kY}}), "given twice"));
  EXPECT_TRUE(model.clips().empty());
}

TEST(PoseClips, OfTwoFramesAreHeldWhenAddedAndKeepThatOnAnotherModel) {
  Scene scene;
  const Model model = scene.buildModel(figureFromCode());
  model.addClip({"slouch", {{.joint = "spine", .times = {1.0F / 30, 2.0F / 30}, .rotations = {{}, turn(kY, 40)}}}});
  // With no spine of its own, this one gets many keys for its hand.
  const Model other = scene.buildModel({.joints = {{"hips", -1, {kY}}, {"hand", 0, {{0.5F, 0.5F, 0}}}}});
  model.addClip({"twist",
                 {{.joint = "spine", .times = {0, 0.05F}, .rotations = {{}, turn(kY, 40)}},
                  {.joint = "hand", .times = {0}, .rotations = {{}}}}});
  other.addClip(model, "twist");
  const Placement first = model.place(), second = other.place();
  first.animator().play("slouch", {.weight = 0.5F, .additive = true});
  second.animator().play("twist", {.additive = true});
  for (int frame = 0; frame < 10; ++frame) {
    EXPECT_TRUE(near(first.node("spine").transform().rotation, turn(kY, 20))) << frame;
    EXPECT_TRUE(near(second.node("hand").transform().rotation, turn(kY, 40))) << frame;
    scene.advance(1.0 / 60);
  }
}

}  // namespace
}  // namespace sconce::fixtures
