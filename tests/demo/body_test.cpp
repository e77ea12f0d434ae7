#include "game/body.hpp"

#include <gtest/gtest.h>

#include "game/floor_map.hpp"

namespace demo {
namespace {

constexpr float kGround = -7;
constexpr Box kFloor{{-5, kGround - 1, -5}, {20, kGround, 5}};

/// Where a body is after walking along +X for two seconds, which is 9 m if nothing stops it.
Vec3 walkAmong(const std::vector<Box>& boxes, float radius = kPlayerRadius) {
  Solids solids;
  for (const Box& box : boxes) solids.add({box});
  Body body{.feet = {0, kGround, 0}, .radius = radius};
  for (int tick = 0; tick < 120; ++tick) walk(body, {0.075F, 0, 0}, solids);
  return body.feet;
}

TEST(DemoBody, ClimbsStairsAndFallsOffTheirFarEnd) {
  std::vector<Box> boxes{kFloor};
  for (int step = 1; step <= 10; ++step) {
    const auto count = static_cast<float>(step);
    boxes.push_back({{0.5F + 0.27F * count, kGround, -5}, {12, kGround + 0.18F * count, 5}});
  }
  EXPECT_NEAR(walkAmong(boxes).y, kGround + 1.8F, 0.01F);
  for (Box& step : std::span(boxes).subspan(1)) step.max.x = 4;
  EXPECT_NEAR(walkAmong(boxes).y, kGround, 0.01F);
  EXPECT_GT(walkAmong(boxes).x, 8);
}

TEST(DemoBody, IsStoppedByABenchAndByABeamAtEyeHeight) {
  for (const float radius : {kPlayerRadius, 0.68F}) {
    for (const Vec2 heights : {Vec2{0, 0.55F}, Vec2{1.6F, 1.8F}}) {
      const Vec3 feet = walkAmong({kFloor, {{3, kGround + heights.x, -5}, {4, kGround + heights.y, 5}}}, radius);
      EXPECT_LT(feet.x, 2.85F);
      EXPECT_GT(feet.x, 2.2F);
      EXPECT_NEAR(feet.y, kGround, 0.01F);
    }
  }
}

TEST(DemoBody, CrossesACrackAndKeepsItsHeightOverNothing) {
  const Box near{kFloor.min, {3, kGround, 5}}, far{{3.2F, kGround - 1, -5}, kFloor.max};
  const Box cellar{kFloor.min - kUp * 5, kFloor.max - kUp * 5};
  EXPECT_LT(length(walkAmong({near, far, cellar}) - Vec3{9, kGround, 0}), 0.01F);
  EXPECT_LT(length(walkAmong({near}) - Vec3{9, kGround, 0}), 0.25F);
}

TEST(DemoFloorMap, FindsANarrowDoorwayWhereverItLiesAndNoSlit) {
  for (int shift = 0; shift < 10; ++shift) {
    for (const float width : {0.6F, 0.9F}) {
      const float left = 2 + 0.05F * static_cast<float>(shift);
      const LevelDesc level{
          .rooms = {{"yard", {{{-1, kGround, -1}, {1, kGround + 3, 1}}}}},
          .solids = {{{{3, kGround, -20}, {3.1F, 0, left}}}, {{{3, kGround, left + width}, {3.1F, 0, 20}}}}};
      const Vec3 start{0, kGround, 0}, goal{6, kGround, 0};
      EXPECT_EQ(FloorMap(level, start).route(start, {&goal, 1}).empty(), width < 2 * kPlayerRadius) << left;
    }
  }
}

}  // namespace
}  // namespace demo
