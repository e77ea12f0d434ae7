#pragma once

#include <array>
#include <span>
#include <unordered_map>

#include "game/body.hpp"
#include "game/plan.hpp"

namespace demo {

/// Where the player can go while no door is locked. It is found by walking: from the start, a stride to each of four
/// sides, and so on from wherever that ends. So it knows stairs, ledges and furniture exactly as the rules do.
class FloorMap {
 public:
  FloorMap(const LevelDesc& level, Vec3 start);

  /// Places to stand, about half a metre apart. The start comes first, and those near it before those far from it.
  [[nodiscard]] std::span<const Vec3> spots() const { return spots_; }
  /// The level's solids, and its dud doors.
  [[nodiscard]] const Solids& obstacles() const { return obstacles_; }

  /// The spots on the shortest way to the nearest of the goals, ends included, and none of them shunned. Empty if
  /// there is no way.
  [[nodiscard]] std::vector<Vec3> route(Vec3 from, std::span<const Vec3> goals,
                                        std::span<const Vec3> shunned = {}) const;
  /// Whether walking straight at a place gets there.
  [[nodiscard]] bool leadsStraight(Vec3 from, Vec3 to) const;

 private:
  /// Where a short walk towards a place ends.
  [[nodiscard]] Vec3 stride(Vec3 from, Vec3 to) const;
  [[nodiscard]] std::optional<std::size_t> spotNear(Vec3 feet) const;
  /// By spot: whether it is that of one of the places.
  [[nodiscard]] std::vector<bool> spotsAt(std::span<const Vec3> places) const;

  Solids obstacles_;
  std::vector<Vec3> spots_;
  std::vector<std::array<std::size_t, 4>> links_;  ///< By spot: where its strides end.
  std::unordered_map<std::uint64_t, std::size_t> spotsByCell_;
};

}  // namespace demo
