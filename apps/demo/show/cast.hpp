#pragma once

#include <map>

#include "show/actor.hpp"

namespace demo {

/// Shows the enemies. Each is in the scene only from when it rises until it has burnt away.
class Cast {
 public:
  explicit Cast(Scene& scene);

  void update(const Game& game, const Moment& now);
  /// Shows an enemy of no game, half risen, until the next `clear`.
  void rehearse(Vec3 feet);
  /// Takes all out of the scene.
  void clear();

 private:
  struct Creature : Actor {
    using Actor::Actor;
    bool burning = false;
  };

  void show(std::size_t index, const Enemy& enemy, const Moment& now);

  std::vector<Model> models_;                  ///< By Kind.
  std::map<std::size_t, Creature> creatures_;  ///< By the enemy's index.
  Effect burn_;
};

}  // namespace demo
