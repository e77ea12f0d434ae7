#pragma once

#include <utility>

#include "show/moment.hpp"

namespace demo {

/// A placed humanoid that follows a body.
class Actor {
 public:
  explicit Actor(Placement placed) : model(std::move(placed)) {}

  /// Plays `action` once, or with none walks or stands. A flinch is added on top whenever the body is hurt.
  void follow(const Body& body, const Moment& now, std::string_view action = {}) {
    model.setTransform({now.feetOf(body), rotationAbout(kUp, body.yaw)});
    const std::string_view clip = !action.empty() ? action : length(body.step) > 0.01F ? "Walk" : "Idle";
    if (std::exchange(clip_, clip) != clip)
      model.animator().play(clip, {.mode = action.empty() ? PlayMode::kLoop : PlayMode::kOnce, .fade = 0.15F});
    if (std::exchange(hurtTick_, body.hurtTick) < body.hurtTick)
      model.animator().play("Flinch", {.mode = PlayMode::kOnceThenStop, .additive = true});
  }

  Placement model;

 private:
  std::string_view clip_;
  int hurtTick_ = kLongAgo;
};

}  // namespace demo
