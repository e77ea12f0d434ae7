#pragma once

#include "game/floor_map.hpp"
#include "game/game.hpp"

namespace demo {

/// A fair player: it has a person's inputs, and turns no faster than a hand.
class Bot {
 public:
  explicit Bot(const Plan& plan) : map_(plan.level, plan.start) {}

  /// What it does in the game's next tick.
  Input play(const Game& game);

 private:
  Input fight(const Game& game, const Enemy& target);
  /// The direction of the way to the nearest enemy that is not dead yet, or 0 if there is no way.
  Vec3 wayToEnemies(const Game& game);
  void planRoute(const Game& game);

  FloorMap map_;
  std::vector<Vec3> route_;      ///< What is left of it. The bot heads for the first of these.
  int waypointTick_ = kLongAgo;  ///< When that last changed.
  std::vector<Vec3> shunned_;    ///< Spots that it has failed to reach. It tries them again if there is no other way.
};

}  // namespace demo
