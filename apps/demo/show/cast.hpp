#pragma once

#include "game/game.hpp"

namespace demo {

/// Shows what moves: enemies, shots and the weapon. It follows the game's state, and tells the game nothing.
class Cast {
 public:
  Cast(Scene& scene, const Game& game, const Camera& camera);

  /// `lag` is the share of a tick, from 0 to 1, by which the picture is behind the game.
  void update(const Game& game, float lag);

 private:
  struct Actor {
    Placement model;
    std::string_view clip;
    int hurtTick = kLongAgo;
    bool burning = false;
  };
  struct Spark {
    Instance orb;
    Light light;
  };

  void addWeapon(Scene& scene, const Camera& camera);
  void showShot(const Spark& spark, const Shot& shot, float now, float lag) const;
  void showWeapon(const Player& player, float now);
  void showEnemy(Actor& actor, const Enemy& enemy, float now, float lag) const;

  std::vector<Actor> actors_;  ///< By enemy.
  std::vector<Spark> sparks_;  ///< By shot.
  Material friendlyOrb_, hostileOrb_;
  Effect creature_;
  Placement weapon_;
  Playback sway_;
  Light muzzle_;
  int shotTick_ = kLongAgo;
};

}  // namespace demo
