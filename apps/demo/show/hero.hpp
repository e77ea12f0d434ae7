#pragma once

#include "show/actor.hpp"

namespace demo {

/// Shows the player: the eye, the weapon in its foreground, and the body that mirrors and spectators see.
class Hero {
 public:
  explicit Hero(Scene& scene);

  /// `turn` has been asked for but not yet stepped. Showing it at once keeps the mouse from lagging.
  void update(const Player& player, const Moment& now, const Input& turn);

  [[nodiscard]] const Camera& eye() const { return eye_; }
  [[nodiscard]] const Placement& body() const { return body_.model; }

 private:
  Camera eye_;
  Actor body_;
  Placement weapon_;
  Playback sway_;
  Light muzzleFlash_;
  int shotTick_ = kLongAgo;
};

}  // namespace demo
