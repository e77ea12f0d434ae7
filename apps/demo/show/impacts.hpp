#pragma once

#include "show/moment.hpp"

namespace demo {

/// Shows where shots end: a flash and sparks, and on stone and wood also smoke and a scorch mark that cools.
class Impacts {
 public:
  /// By then a hit has left nothing but its soot.
  static constexpr float kEmberSeconds = 2.5F;

  explicit Impacts(Scene& scene);

  void add(const Hit& hit, int tick);
  void update(const Moment& now) const;
  /// Takes the soot away.
  void clear();

 private:
  void scorch(const RayHit& surface, const Material& embers);

  Scene& scene_;
  Random random_{1};
  /// One emitter serves every hit of its kind, since particles stay where they were born.
  Emitter shotSparks_, boltSparks_, smoke_;
  Material soot_, shotEmbers_, boltEmbers_;
  Light flash_;  ///< At the latest hit.
  int flashTick_ = kLongAgo;
};

}  // namespace demo
