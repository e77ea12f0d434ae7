#include <gmock/gmock.h>

#include <sconce/level.hpp>

#include "support/fixtures.hpp"

namespace sconce::fixtures {
namespace {

/// Room `number` of a corridor along -Z, 10 m long, with a floor, and a door to the next room.
LevelDesc corridorRoom(int number, int enemies = 0) {
  const float z = -10.F * static_cast<float>(number);
  const std::string name = std::to_string(number);
  return {.rooms = {{name, {{{-5, 0, z - 10}, {5, 4, z}}}, enemies}},
          .doors = {{"door " + name, name, std::to_string(number + 1), {0, 0, z - 10}}},
          .solids = {{{{-5, -1, z - 10}, {5, 0, z}}}}};
}

bool hasFloorAt(const Level& level, float z) { return level.solids().raycast({{3, 1, z}, {0, -1, 0}}).has_value(); }

TEST(LevelParts, ADoorWorksWhileBothItsRoomsAreThere) {
  Scene scene;
  Level level(scene, corridorRoom(0), {.log = [](LogLevel, std::string_view) {}});
  const Sphere atDoor{{0, 1, -9}, 0.4F}, beyond{{0, 1, -15}, 0.4F};
  EXPECT_EQ(level.doorState(0), DoorState::kDud);

  const LevelPart next = level.add(scene, corridorRoom(1, 2));
  EXPECT_EQ(level.desc().rooms[next.rooms[0]].name, "1");
  EXPECT_EQ(scene.counts().lights, 2U);
  EXPECT_TRUE(hasFloorAt(level, -15));
  level.update(atDoor, 1);
  EXPECT_FALSE(level.solids().sweep(atDoor, {0, 0, -2}));
  EXPECT_THAT(level.update(beyond, 0), testing::Contains(LevelEvent{LevelEvent::Type::kLocked, next.rooms[0]}));
  EXPECT_EQ(level.doorState(0), DoorState::kLocked);

  level.setEnemies(next.rooms[0], 0);
  level.remove(next);
  EXPECT_EQ(level.currentRoom(), std::nullopt);
  EXPECT_THAT(level.update(beyond, 1), testing::IsEmpty());
  EXPECT_EQ(level.doorState(0), DoorState::kDud);
  EXPECT_TRUE(level.solids().sweep(atDoor, {0, 0, -2}));
  EXPECT_EQ(scene.counts().lights, 0U);
  EXPECT_FALSE(hasFloorAt(level, -15));
  EXPECT_TRUE(fails([&] { (void)level.enemies(next.rooms[0]); }, "the room 1 has been removed"));
  EXPECT_TRUE(fails([&] { (void)level.doorState(next.doors[0]); }, "the door 1 has been removed"));
}

TEST(LevelParts, IndicesAreUsedAgainButAPartGoesOnlyOnce) {
  Scene scene;
  Level level(scene, {});
  LevelPart behind = level.add(scene, corridorRoom(0));
  for (int number = 1; number < 50; ++number) {
    const LevelPart gone = std::exchange(behind, level.add(scene, corridorRoom(number)));
    level.remove(gone);
    EXPECT_TRUE(fails([&] { level.remove(gone); }, "is not in this level"));
    EXPECT_LT(behind.solids[0], 4U);
    EXPECT_EQ(level.roomAt({0, 1, -10.F * static_cast<float>(number) - 5}), behind.rooms[0]);
  }
  EXPECT_EQ(level.desc().rooms.size(), 2U);
}

TEST(LevelParts, OneThatIsRefusedLeavesNothing) {
  Scene scene;
  Level level(scene, {});
  level.add(scene, corridorRoom(0));
  LevelDesc bad = corridorRoom(1);
  bad.doors[0].size.x = -1;
  EXPECT_TRUE(fails([&] { level.add(scene, bad); }, "the width of the door 'door 1'"));
  EXPECT_TRUE(fails([&] { level.add(scene, corridorRoom(0)); }, "two rooms are named '0'"));
  EXPECT_FALSE(hasFloorAt(level, -15));
  EXPECT_EQ(level.roomAt({0, 1, -15}), std::nullopt);
  EXPECT_EQ(scene.counts().lights, 0U);
  EXPECT_EQ(level.add(scene, corridorRoom(1)).rooms[0], 1U);
}

TEST(LevelParts, ARemovedSolidCannotBeEdited) {
  Solids solids;
  const std::size_t index = solids.add({{{0, 0, 0}, {1, 1, 1}}});
  solids.remove(index);
  EXPECT_FALSE(solids.contains(index));
  EXPECT_TRUE(fails([&] { solids.setEnabled(index, true); }, "the solid 0 has been removed"));
}

}  // namespace
}  // namespace sconce::fixtures
