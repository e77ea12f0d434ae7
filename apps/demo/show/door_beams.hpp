#pragma once

#include "game/game.hpp"

namespace demo {

/// Extinction per metre of the haze that the beams show in. It is thin, so that it does not veil the rooms.
inline constexpr float kHazeDensity = 0.012F;

/// Fans of light from above the doors. They have the colour of the level's own door lights: red over every locked
/// door, and green over those unlocked ones that lead to enemies.
class DoorBeams {
 public:
  /// `source` is where a beam starts, with Z out of the door. With none it starts at the door's light.
  DoorBeams(Scene& scene, const Level& level, std::optional<Vec3> source);

  void update(const Game& game, float seconds);

  /// A side is an index in Level::doorLights. Duds have no beams.
  [[nodiscard]] const Light& light(std::size_t door, std::size_t side) const { return beams_[door][side].light; }

 private:
  struct Beam {
    Light light;
    float candela = 0;
    bool inFromRoom = false;  ///< Otherwise it is in the door's `to` room.
    float strength = 0;       ///< From 0 to 1, as it fades.
  };

  std::vector<std::vector<Beam>> beams_;      ///< By door and side.
  std::vector<std::array<bool, 2>> leadsOn_;  ///< As of `roomsCleared_`.
  int roomsCleared_ = -1;
};

}  // namespace demo
