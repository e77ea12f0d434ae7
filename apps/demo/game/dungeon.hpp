#pragma once

#include <array>
#include <vector>

#include "game/plan.hpp"

// The layout of a dungeon: square rooms on a grid, with three bays to each wall. Lengths are metres.

namespace demo {

inline constexpr float kBayWidth = 4, kHalfRoom = 6, kRoomHeight = 6.4F;
inline constexpr float kWallDepth = 0.5F;  ///< Each room has its own half of a shared wall.
inline constexpr Vec3 kDoorSize{2.2F, 3, 0.16F};

enum class Bay { kWall, kMirror, kDoor, kDud };
enum class Prop { kPillar, kBrazier, kTomb, kBarrels, kCrates };

inline bool isDoorway(Bay bay) { return bay == Bay::kDoor || bay == Bay::kDud; }

struct Room {
  /// The foot of a wall's inner face, `along` metres from its middle.
  [[nodiscard]] Vec3 onWall(int wall, float along) const {
    return center + turned({along, 0, -kHalfRoom}, yawOf(wall));
  }
  /// Faces into the room.
  static float yawOf(int wall) { return static_cast<float>(wall) * kPi / 2; }
  static float middleOf(int bay) { return static_cast<float>(bay - 1) * kBayWidth; }

  Vec3 center;
  bool pillared = false;
  std::array<std::array<Bay, 3>, 4> bays{};
  std::vector<std::pair<Prop, Vec3>> props;
};

struct Dungeon {
  explicit Dungeon(std::uint64_t seed);

  std::vector<Room> rooms;  ///< The player starts in the first.
  Plan plan;                ///< The same rooms, in the same order. Its doors have no leaves yet.
};

}  // namespace demo
