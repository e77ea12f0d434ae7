#pragma once

#include <map>

#include "game/game.hpp"
#include "options.hpp"

// The three ways to run a game.

namespace demo {

struct Result {
  explicit Result(const Game& game)
      : outcome(game.outcome), roomsCleared(game.roomsCleared), ticks(game.tick), health(game.player.health) {}

  Outcome outcome;
  int roomsCleared, ticks, health;
  std::string device;
  std::vector<double> frameMs, gpuMs, cpuMs;  ///< Of each frame drawn off screen.
  std::map<std::string, std::vector<double>> passMs;
};

Result runRules(const Options& options);
Result runOffScreen(const Options& options);
Result runInWindow(const Options& options);

}  // namespace demo
