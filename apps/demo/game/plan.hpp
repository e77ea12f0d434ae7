#pragma once

#include <vector>

#include <sconce/level.hpp>

#include "game/vectors.hpp"

namespace demo {

enum class Kind { kSkeleton, kBrute, kCultist };

/// Where an enemy rises when its room locks.
struct Spawn {
  Kind kind = Kind::kSkeleton;
  std::size_t room = 0;
  Vec3 feet;
};

/// All that the rules need to know of a level, whether it was made from a seed or read from a file.
struct Plan {
  LevelDesc level;  ///< Each room counts as many enemies as it has spawns.
  Vec3 start;       ///< The player's feet.
  float startYaw = 0;
  std::vector<Spawn> spawns;
};

inline bool holds(const RoomDesc& room, Vec3 point) {
  return std::ranges::any_of(room.volumes, [&](const Box& volume) { return holds(volume, point); });
}

/// A box in a space that stands at `origin` and is turned by `yaw`.
inline Solid solidAt(Vec3 origin, float yaw, const Box& box) {
  const float s = std::sin(yaw), c = std::cos(yaw);
  return {box, {{c, 0, -s, 0, 0, 1, 0, 0, s, 0, c, 0, origin.x, origin.y, origin.z, 1}}};
}

}  // namespace demo
