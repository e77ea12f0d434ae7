#include "support/fixtures.hpp"

namespace sconce::fixtures {
namespace {

/// The figure's bones at twice the size, in centimetres under a turned armature, with a tail and prefixed names.
/// Its clip walks 2 m along Z while the spine turns 90 degrees about the vertical.
ModelData mixamoSource() {
  ModelData model = emptyModel();
  model.source = "source.glb";
  addNode(model, {"Armature", kNone, {{}, turn(kX, 90), {0.01F, 0.01F, 0.01F}}});
  addNode(model, {"mixamorig:Hips", 0, {{0, 0, -200}}});
  addNode(model, {"mixamorig:Spine", 1, {{0, 0, -100}}});
  addNode(model, {"mixamorig:Hand", 2, {{100, 0, 0}}});
  addNode(model, {"mixamorig:Tail", 1});
  addClip(model, "mixamo.com",
          {moves(1, {{0, 0, -200}, {0, 200, -200}}), turns(2, {{}, turn(kZ, -90)}), turns(4, {{}, turn(kX, 10)})});
  return model;
}

TEST(Retargeting, FitsAClipToAnotherSizeAxesAndNames) {
  Scene scene;
  const Model source = addModel(scene, mixamoSource()), target = addModel(scene, figure());
  const Placement placed = target.place();
  EXPECT_EQ(target.addClip(source, "mixamo.com", "walk"), std::vector<std::string>{"mixamorig:Tail"});
  source.unload();
  const Playback walk = placed.animator().play("walk");
  EXPECT_TRUE(near(placed.node("hand").worldPosition(), {0.5F, 1.5F, 0}));
  walk.seek(1);
  EXPECT_TRUE(near(placed.node("hips").worldPosition(), {0, 1, 1}));
  EXPECT_TRUE(near(placed.node("hand").worldPosition(), {0, 1.5F, 0.5F}));
}

TEST(Retargeting, ABoneThatRestsAtAnotherAngleTakesTheSourcesDirection) {
  ModelData drooping = figure();
  drooping.nodes[kSpine].transform.rotation = turn(kZ, -45);
  Scene scene;
  const Model target = addModel(scene, drooping);
  target.addClip(addModel(scene, mixamoSource()), "mixamo.com");
  const Placement placed = target.place();
  placed.animator().play("mixamo.com");
  EXPECT_TRUE(near(placed.node("hand").worldPosition(), {0.5F, 1.5F, 0}));
}

TEST(Retargeting, JointsThatTheTargetLacksPassTheirMotionDown) {
  ModelData source = emptyModel();
  addNode(source, {"carrier"});
  addNode(source, {"hips", 0, {kY}});
  addNode(source, {"waist", 1, {{0, 0.25F, 0}}});
  addNode(source, {"spine", 2, {{0, 0.25F, 0}}});
  addNode(source, {"hand", 3, {{0.5F, 0, 0}}});
  addClip(source, "twist",
          {moves(0, {{}, kZ * 3}), turns(0, {{}, turn(kY, 20)}), turns(2, {{}, turn(kY, 40)}),
           turns(3, {{}, turn(kZ, 30)})});
  Scene scene;
  const Model original = addModel(scene, source), target = addModel(scene, figure());
  EXPECT_EQ(target.addClip(original, "twist"), (std::vector<std::string>{"carrier", "waist"}));
  const Placement expected = original.place(), placed = target.place();
  for (const double time : {0.0, 0.31, 1.0}) {
    for (const Placement& each : {expected, placed}) each.animator().play("twist", {.time = time});
    EXPECT_TRUE(near(placed.node("hand").worldPosition(), expected.node("hand").worldPosition())) << time;
  }
}

TEST(Retargeting, AJointThatHangsFromTheRootInTheSourceStaysOnItsLimb) {
  ModelData source = figure();
  source.nodes[kHand].parent = kNone;
  source.nodes[kHand].transform.position = {0.5F, 1.5F, 0};
  addClip(source, "turn", {turns(kSpine, {{}, turn(kY, 90)}), moves(kHand, {{0.5F, 1.5F, 0}, {0, 1.5F, -0.5F}})});
  Scene scene;
  const Model target = addModel(scene, figure());
  target.addClip(addModel(scene, source), "turn");
  const Placement placed = target.place();
  placed.animator().play("turn", {.time = 1});
  EXPECT_TRUE(near(placed.node("hand").worldPosition(), {0, 1.5F, -0.5F}));
  EXPECT_TRUE(near(placed.node("hand").transform().rotation, turn(kY, -90)));
}

TEST(Retargeting, NodesThatShareANamePairOff) {
  ModelData data = figure();
  const std::uint32_t mesh = addNode(data, {"spine", kSpine});
  addClip(data, "lift", {moves(mesh, {{}, kY})});
  Scene scene;
  const Model model = addModel(scene, data);
  EXPECT_TRUE(model.addClip(model, "lift", "copy").empty());
  const Placement placed = model.place();
  placed.animator().play("copy", {.time = 1});
  EXPECT_TRUE(near(placed.node("hand").parent().children().back().worldPosition(), {0, 2.5F, 0}));
}

TEST(Retargeting, RefusesAClipWithNoMatchOrATakenName) {
  ModelData stranger = emptyModel();
  addNode(stranger, {"wheel"});
  Scene scene;
  const Model source = addModel(scene, mixamoSource()), target = addModel(scene, figure()),
              cart = addModel(scene, stranger);
  EXPECT_TRUE(fails([&] { cart.addClip(source, "mixamo.com"); }, "source.glb: no joint"));
  EXPECT_TRUE(cart.clips().empty());
  target.addClip(source, "mixamo.com");
  EXPECT_TRUE(fails([&] { target.addClip(source, "mixamo.com"); }, "already"));
}

}  // namespace
}  // namespace sconce::fixtures
