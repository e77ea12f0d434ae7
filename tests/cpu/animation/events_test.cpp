#include <map>

#include "support/fixtures.hpp"

namespace sconce::fixtures {
namespace {

/// A walk of 2 seconds, with an event at each of its ends and two in between, added out of order.
struct ClipEvents : testing::Test {
  ClipEvents() {
    model.addClip({"walk", {{"hips", {0, 2}, {kY, kY + kZ}}}});
    for (const auto& [time, name] : {std::pair(2.0, "Z"), {0.3, "l"}, {1.5, "r"}, {0.0, "A"}})
      model.addEvent("walk", time, name);
  }
  std::string namesOver(double seconds) {
    scene.advance(seconds);
    std::string names;
    for (const ClipEvent& event : animator.events()) names += event.name;
    return names;
  }

  Scene scene;
  Model model = addModel(scene, figure());
  Animator animator = model.place().animator();
};

TEST_F(ClipEvents, ComeInOrderAcrossLoopsBackwardsAndNotForASeek) {
  const Playback walk = animator.play("walk");
  EXPECT_EQ(namesOver(0), "");
  EXPECT_EQ(namesOver(1.5), "Alr");
  EXPECT_EQ(namesOver(0.25), "");
  EXPECT_EQ(namesOver(2.75), "ZAlrZAl");
  walk.setSpeed(-2);
  EXPECT_EQ(namesOver(0.125), "l");
  walk.seek(1.5);
  EXPECT_EQ(namesOver(0.125), "r");
  // Of a step of any length there are the first 16 laps, of which the first has two events left.
  EXPECT_EQ(namesOver(1e12).size(), 2 + 15 * 4U);
}

TEST_F(ClipEvents, ComeOnceALapAtAnyFrameRate) {
  for (const double step : {0.1, 1.0 / 60, 0.3, 0.5, 2.0}) {
    for (const float speed : {1.0F, -1.0F}) {
      animator.play("walk", {.speed = speed, .time = 1});
      std::map<char, int> counts;
      for (int frame = 0; frame < std::lround(60 / step); ++frame) {
        for (const char name : namesOver(step)) ++counts[name];
      }
      EXPECT_EQ(counts, (std::map<char, int>{{'A', 30}, {'l', 30}, {'r', 30}, {'Z', 30}})) << step << " " << speed;
    }
  }
}

TEST_F(ClipEvents, AClipThatEndsGivesItsLastOnce) {
  for (const PlayMode mode : {PlayMode::kOnce, PlayMode::kOnceThenStop}) {
    const Playback walk = animator.play("walk", {.mode = mode, .time = 1});
    EXPECT_EQ(namesOver(9), "rZ");
    EXPECT_EQ(animator.events().at(1).playback, walk);
    EXPECT_EQ(namesOver(9), "");
  }
}

TEST_F(ClipEvents, ACrossFadeGivesBothClipsEventsWithTheirWeights) {
  const Playback leaving = animator.play("walk", {.time = 1.25});
  const Playback coming = animator.play("walk", {.weight = 0.5F, .time = 1, .fade = 0.625F});
  EXPECT_EQ(namesOver(0.875), "rr");
  std::unordered_map<Playback, float> weights;
  for (const ClipEvent& event : animator.events()) weights[event.playback] = event.weight;
  EXPECT_NEAR(weights.at(leaving), 1 - 0.25 / 0.625, 1e-5);
  EXPECT_NEAR(weights.at(coming), 0.5 * 0.5 / 0.625, 1e-5);
}

TEST_F(ClipEvents, LieWithinTheirClipAndAreCopiedWithIt) {
  EXPECT_TRUE(fails([&] { model.addEvent("walk", 2.5, "late"); }, "'late' must be from 0 to 2, not 2.5"));
  EXPECT_TRUE(fails([&] { model.addEvent("run", 0, "step"); }, "there are: walk"));
  model.addClip(model, "walk", "copy");
  animator.play("copy");
  EXPECT_EQ(namesOver(1.75), "Alr");
}

}  // namespace
}  // namespace sconce::fixtures
