#pragma once

#include <map>

#include "show/actor.hpp"

namespace demo {

/// Shows the enemies. Each is in the scene only from when it rises until it has burnt away.
class Cast {
 public:
  explicit Cast(Scene& scene);

  void update(const Game& game, const Moment& now);
  /// Takes all out of the scene.
  void clear();

 private:
  struct Creature : Actor {
    using Actor::Actor;
    bool burning = false;
  };

  void show(Creature& creature, const Enemy& enemy, const Moment& now) const;

  std::vector<Model> models_;                  ///< By Kind.
  std::map<std::size_t, Creature> creatures_;  ///< By the enemy's index.
  Effect burn_;
};

}  // namespace demo
