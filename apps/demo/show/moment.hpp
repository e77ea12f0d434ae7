#pragma once

#include "game/game.hpp"

namespace demo {

/// When a frame is. A display's rate is not the game's, so frames fall between ticks.
struct Moment {
  /// 1 at an earlier tick, and 0 from so many ticks after that.
  [[nodiscard]] float afterglow(int since, int ticks) const {
    return std::clamp(1 - (static_cast<float>(tick - since) - lag) / static_cast<float>(ticks), 0.0F, 1.0F);
  }
  [[nodiscard]] Vec3 feetOf(const Body& body) const { return body.feet - body.step * lag; }

  int tick = 0;   ///< The game's latest.
  float lag = 0;  ///< The share of a tick, from 0 to 1, by which the frame is behind that.
};

}  // namespace demo
