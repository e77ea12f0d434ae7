#pragma once

#include <optional>

#include <sconce/collision.hpp>

#include "game/vectors.hpp"

// Gravity and steps, which Solids::slide leaves to the game.

namespace demo {

inline constexpr int kTicksPerSecond = 60;
inline constexpr float kTickSeconds = 1.0F / kTicksPerSecond;
inline constexpr int kLongAgo = -1000;  ///< A tick.
inline constexpr float kStepHeight = 0.35F, kEyeHeight = 1.65F, kPlayerRadius = 0.35F;

/// A walker. Its sphere floats a step's height above its feet, so stairs and sills pass beneath it.
struct Body {
  [[nodiscard]] Sphere sphere() const { return {feet + kUp * (kStepHeight + radius), radius}; }
  /// Keeps the eye, and the weapon that is shrunk towards it, out of low beams.
  [[nodiscard]] Sphere head() const { return {eye(), 0.2F}; }
  [[nodiscard]] Vec3 eye() const { return feet + kUp * kEyeHeight; }
  [[nodiscard]] bool fitsAmong(const Solids& solids) const {
    return !solids.contact(sphere()) && !solids.contact(head());
  }

  Vec3 feet;
  Vec3 step;  ///< Its travel in the last tick.
  float radius = kPlayerRadius, yaw = 0;
  int health = 0;
  int hurtTick = kLongAgo;
};

/// The height of the first solid below a point, if there is any.
std::optional<float> floorBelow(const Solids& solids, Vec3 point);

/// One tick of walking: along walls, up steps, and down by gravity. With no floor at all below, a body keeps its
/// height, so nobody falls out of a level.
void walk(Body& body, Vec3 motion, const Solids& solids);

}  // namespace demo
