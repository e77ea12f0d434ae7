#pragma once

#include "game/bot.hpp"
#include "options.hpp"

namespace demo {

/// Says who plays each tick, and when a run is over.
class Pilot {
 public:
  Pilot(const Options& options, const Plan& plan) : lastTick_(options.lastTick) {
    if (options.autoplay) bot_.emplace(plan);
  }

  /// The bot's input, or with no bot the person's.
  Input inputFor(const Game& game, const Input& person = {}) { return bot_ ? bot_->play(game) : person; }

  /// A person may stay on after the game's end, to restart. A bot with nobody to fight, or no way to them, gives up.
  [[nodiscard]] bool isDone(const Game& game) const {
    constexpr int kPatienceTicks = 120 * kTicksPerSecond;
    if (bot_ && game.outcome != Outcome::kPlaying) return true;
    if (lastTick_) return game.tick >= *lastTick_;
    return bot_ && (game.roomsToClear == 0 || game.tick > game.progressTick + kPatienceTicks);
  }

 private:
  std::optional<int> lastTick_;
  std::optional<Bot> bot_;
};

}  // namespace demo
