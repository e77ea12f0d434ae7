#pragma once

#include "show/moment.hpp"

namespace demo {

/// Shows shots and bolts in flight, each with a light of its own.
class Shots {
 public:
  explicit Shots(Scene& scene);

  void update(const Game& game, const Moment& now) const;

 private:
  struct Orb {
    Instance ball;
    Light light;
  };

  Material shotGlow_, boltGlow_;
  std::array<Orb, kMaxShots> orbs_;
};

}  // namespace demo
