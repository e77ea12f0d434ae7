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
