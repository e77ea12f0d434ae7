#include "support/fixtures.hpp"

namespace sconce::fixtures {
namespace {

struct AnimatorTest : testing::Test {
  AnimatorTest() {
    addClip(data, "walk", {moves(kHips, {{0, 1, 0}, {0, 1.2F, 1}, {0, 1, 2}})});
    for (const float x : {2.0F, 4.0F}) {
      addClip(data, x == 2 ? "two" : "four", {moves(kHips, {kX * x}), moves(kSpine, {kX * x}), moves(kHand, {kX * x})});
    }
  }
  /// Places the figure once the test has added its clips.
  Animator animator() {
    if (!placed.valid()) placed = addModel(scene, data).place();
    return placed.animator();
  }
  [[nodiscard]] Transform local(std::string_view joint) const { return placed.node(joint).transform(); }

  ModelData data = figure();
  Scene scene;
  Placement placed;
};
using Additive = AnimatorTest;

TEST_F(AnimatorTest, LoopsSeeksAndRunsBackwards) {
  const Playback walk = animator().play("walk", {.speed = 2});
  scene.advance(1.25);
  EXPECT_TRUE(near(local("hips").position, {0, 1.1F, 0.5F}));
  walk.setSpeed(-1);
  scene.advance(1);
  EXPECT_DOUBLE_EQ(walk.time(), 1.5);
  walk.seek(5);
  EXPECT_TRUE(near(local("hips").position, {0, 1.2F, 1}));
  EXPECT_FALSE(walk.ended());
  walk.stop();
  EXPECT_EQ(local("hips").position, kY);
  EXPECT_TRUE(fails([&] { walk.seek(0); }, "stopped", ErrorCode::kStaleHandle));
}

TEST_F(AnimatorTest, AClipPlayedOnceEndsAndHoldsOrFadesOut) {
  const Playback held = animator().play("walk", {.mode = PlayMode::kOnce});
  scene.advance(1.9);
  EXPECT_FALSE(held.ended());
  scene.advance(5);
  EXPECT_TRUE(held.ended() && held.valid());
  EXPECT_TRUE(near(local("hips").position, {0, 1, 2}));

  const Playback brief = animator().play("walk", {.mode = PlayMode::kOnceThenStop, .fade = 0.5F});
  scene.advance(2);
  EXPECT_FALSE(held.valid());
  scene.advance(0.25);
  EXPECT_TRUE(near(local("hips").position, {0, 1, 1}));
  scene.advance(0.25);
  EXPECT_TRUE(brief.ended() && !brief.valid());
}

TEST_F(AnimatorTest, ACrossFadeNeverShowsTheRestPoseEvenIfInterrupted) {
  animator().play("two");
  animator().play("four", {.fade = 1});
  scene.advance(0.5);
  EXPECT_TRUE(near(local("hips").position, {3, 0, 0}));
  animator().play("two", {.fade = 0.5F});
  EXPECT_TRUE(near(local("hips").position, {3, 0, 0}));
  scene.advance(0.25);
  EXPECT_TRUE(near(local("hips").position, {2.5F, 0, 0}));
}

TEST_F(AnimatorTest, ALongCrossFadeThatInterruptsAShortOneNeverShowsTheRestPose) {
  animator().play("two");
  animator().play("four", {.fade = 1});
  scene.advance(0.5);
  animator().play("two", {.fade = 4});
  for (int i = 0; i < 16; ++i) {
    scene.advance(0.25);
    ASSERT_NEAR(local("hips").position.y, 0, 1e-5);
  }
}

TEST_F(AnimatorTest, LayersCoverByWeightAndMask) {
  const Playback upper = animator().play("four", {.layer = 1, .mask = {{"spine"}, {"hand", 0.5F}}});
  animator().play("two");
  EXPECT_EQ(local("hips").position.x, 2);
  EXPECT_EQ(local("spine").position.x, 4);
  EXPECT_EQ(local("hand").position.x, 3);
  upper.setWeight(0.5F);
  EXPECT_EQ(local("hand").position.x, 2.5F);
}

TEST_F(AnimatorTest, AClipOverridesOnlyWhatItAnimates) {
  animator().play("two");
  placed.node("spine").setTransform({kZ, turn(kY, 30)});
  EXPECT_EQ(local("spine"), (Transform{kX * 2, turn(kY, 30)}));
  animator().stop();
  EXPECT_EQ(local("spine"), (Transform{kZ, turn(kY, 30)}));
}

TEST_F(AnimatorTest, RootMotionIsRemovedOrHandedOverAcrossLoops) {
  animator().play("walk", {.rootMotion = RootMotion::kRemove});
  scene.advance(1);
  EXPECT_TRUE(near(local("hips").position, {0, 1.2F, 0}));
  EXPECT_EQ(animator().takeRootMotion(), Vec3{});
  const Playback walk = animator().play("walk", {.rootMotion = RootMotion::kExtract});
  scene.advance(1.5);
  scene.advance(5);
  walk.seek(1);
  EXPECT_TRUE(near(animator().takeRootMotion(), {0, 0, 6.5F}));
  EXPECT_TRUE(near(local("hips").position, {0, 1.2F, 0}));
  walk.setSpeed(-1);
  scene.advance(3);
  EXPECT_TRUE(near(animator().takeRootMotion(), {0, 0, -3}));
}

TEST_F(AnimatorTest, RefusalsListTheValidNamesAndLeaveWhatPlays) {
  const Playback walk = animator().play("walk");
  EXPECT_TRUE(fails([&] { animator().play("run"); }, "no clip is named 'run'; there are: walk, two, four"));
  EXPECT_TRUE(fails([&] { animator().play(3); }, "no clip 3"));
  EXPECT_TRUE(fails([&] { animator().play("two", {.mask = {{"neck"}}}); }, "hips, spine, hand"));
  EXPECT_TRUE(fails([&] { animator().play("two", {.weight = 2}); }, "weight"));
  EXPECT_TRUE(fails([&] { animator().play("two", {.speed = std::nanf("")}); }, "speed"));
  EXPECT_TRUE(fails([&] { placed.node("hand").detach(); }, "skeleton"));
  EXPECT_TRUE(walk.valid());
  placed.remove();
  EXPECT_FALSE(walk.valid());
}

TEST_F(Additive, RotationsComposeInTheJointsOwnFrame) {
  const Quat clip{0.5F, 0.5F, -0.5F, 0.5F};
  addClip(data, "reference", {turns(kHips, {turn(kY, 90)})});
  addClip(data, "clip", {turns(kHips, {clip})});
  addClip(data, "base", {turns(kHips, {turn(kZ, 90)})});
  animator().play("clip", {.additive = true, .reference = {.clip = "reference"}});
  animator().play("base");
  EXPECT_TRUE(near(local("hips").rotation, {0.5F, 0.5F, 0.5F, 0.5F}));
  animator().play("reference");
  EXPECT_TRUE(near(local("hips").rotation, clip));
}

TEST_F(Additive, EitherSignGoesTheShortWay) {
  const Quat q = turn(kX, 20), negated{-q.x, -q.y, -q.z, -q.w};
  addClip(data, "plus", {turns(kHips, {q})});
  addClip(data, "minus", {turns(kHips, {negated})});
  addClip(data, "keys", {turns(kHips, {{}, negated})});
  for (const char* clip : {"plus", "minus"}) {
    const Playback layer =
        animator().play(clip, {.weight = 0.5F, .additive = true, .reference = {ReferencePose::Source::kBindPose}});
    EXPECT_TRUE(near(local("hips").rotation, turn(kX, 10)));
    layer.setWeight(2);
    EXPECT_TRUE(near(local("hips").rotation, turn(kX, 40)));
  }
  animator().stop();
  animator().play("keys", {.time = 0.5});
  EXPECT_TRUE(near(local("hips").rotation, turn(kX, 10)));
}

TEST_F(Additive, TranslationsAddAndScalesMultiply) {
  addClip(data, "base", {moves(kHips, {kX}), scales(kHips, {3})});
  addClip(data, "clip", {moves(kHips, {kY, kY * 1.2F}), scales(kHips, {2, 4})});
  animator().play("base");
  const Playback layer = animator().play("clip", {.time = 1, .additive = true});
  for (const float weight : {0.0F, 0.5F, 1.0F}) {
    layer.setWeight(weight);
    EXPECT_TRUE(near(local("hips").position, {1, 0.2F * weight, 0}));
    EXPECT_FLOAT_EQ(local("hips").scale.y, 3 + 3 * weight);
  }
  animator().play("clip", {.time = 1, .layer = 1, .additive = true});
  EXPECT_TRUE(near(local("hips").position, {1, 0.4F, 0}));
  EXPECT_TRUE(near(local("hips").scale, {12, 12, 12}));
}

TEST_F(Additive, TheDefaultReferenceIsTheFirstFrameAndNothingDrifts) {
  addClip(data, "base", {turns(kSpine, {turn(kX, 5)}), turns(kHand, {turn(kZ, 15)})});
  addClip(data, "recoil", {turns(kSpine, {turn(kX, 60), turn(kX, 70), turn(kX, 60)})});
  animator().play("base");
  const Playback recoil = animator().play("recoil", {.additive = true});
  for (int frame = 0; frame < 1000; ++frame) {
    const float phase = static_cast<float>(frame % 32) / 16;
    ASSERT_TRUE(near(local("spine").rotation, turn(kX, 5 + 10 * std::min(phase, 2 - phase))));
    ASSERT_TRUE(near(local("hand").rotation, turn(kZ, 15), 1e-6F));
    scene.advance(1.0 / 16);
  }
  recoil.seek(0);
  recoil.setReference({.time = 1});
  EXPECT_TRUE(near(local("spine").rotation, turn(kX, -5)));
}

}  // namespace
}  // namespace sconce::fixtures
