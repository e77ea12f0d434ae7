#include "game/body.hpp"

namespace demo {
namespace {

constexpr float kGravity = 9.81F * kTickSeconds * kTickSeconds;  ///< Metres a tick, gained in each tick.
constexpr float kMaxClimb = 0.08F;                               ///< Metres a tick.
constexpr float kNegligible = 1e-3F;                             ///< Metres.

/// As much of a level motion as a sphere can make without rising or sinking.
Vec3 slideLevel(const Solids& solids, const Sphere& sphere, Vec3 motion) {
  SlideResult slid = solids.slide(sphere, motion);
  const auto isLevel = [&] { return std::abs(slid.center.y - sphere.center.y) < kNegligible; };
  if (!isLevel() && slid.normal) {
    // A sphere would roll over a table's edge. Take that edge for a wall.
    const Vec3 wall = unit(flat(*slid.normal));
    slid = solids.slide(sphere, motion - wall * dot(motion, wall));
  }
  // One that started in a solid has been put outside it, whichever way that took.
  return isLevel() || solids.contact(sphere) ? slid.center - sphere.center : Vec3{};
}

}  // namespace

std::optional<float> floorBelow(const Solids& solids, Vec3 point) {
  // A ray would drop into the cracks between two floors.
  constexpr float kSoleRadius = 0.2F, kMaxDrop = 100;
  const std::optional<Impact> floor = solids.sweep({point, kSoleRadius}, kUp * -kMaxDrop);
  if (!floor) return std::nullopt;
  return point.y - floor->distance - kSoleRadius;
}

void walk(Body& body, Vec3 motion, const Solids& solids) {
  const Vec3 before = body.feet;
  motion = flat(motion);
  if (solids.sweep(body.head(), motion)) motion = flat(slideLevel(solids, body.head(), motion));
  body.feet = body.feet + slideLevel(solids, body.sphere(), motion);

  const Sphere sphere = body.sphere();
  const float toFloor = floorBelow(solids, sphere.center).value_or(body.feet.y) - body.feet.y;
  if (std::abs(toFloor) > kNegligible) {
    const float rise = std::clamp(toFloor, std::min(body.step.y, 0.0F) - kGravity, kMaxClimb);
    body.feet = body.feet + (solids.slide(sphere, kUp * rise).center - sphere.center);
  }
  body.step = body.feet - before;
}

}  // namespace demo
