#pragma once

#include <sconce/collision.hpp>

#include "core/geometry.hpp"
#include "scene/checks.hpp"

namespace sconce {

/// From a surface to a point. The distance is negative inside.
struct Separation {
  glm::dvec3 normal{0, 1, 0};
  double distance = 0;
};

/// A right-angled box in world space. Doubles keep a graze apart from a hit far from the origin.
struct Block {
  /// Checks the solid.
  explicit Block(const Solid& solid);

  [[nodiscard]] Aabb bounds() const;
  [[nodiscard]] Separation separationOf(const glm::dvec3& point) const;
  /// Where a point that moves along a unit direction first comes within `radius`, unless it is already leaving.
  [[nodiscard]] std::optional<Separation> sweep(const glm::dvec3& origin, const glm::dvec3& direction, double radius,
                                                double length) const;
  [[nodiscard]] std::optional<Separation> raycast(const glm::dvec3& origin, const glm::dvec3& direction,
                                                  double length) const;

  glm::dvec3 center{0}, halfSize{0};
  glm::dmat3 axes{1};  ///< Orthonormal columns.
};

inline glm::dvec3 toDouble(Vec3 v) { return {v.x, v.y, v.z}; }
/// Checks the ray and its length, and returns its unit direction.
inline glm::dvec3 checkedDirection(const Ray& ray, float maxDistance) {
  check(ray, maxDistance);
  return glm::normalize(toDouble(ray.direction));
}
inline Vec3 toSingle(const glm::dvec3& v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}
inline std::optional<Impact> toImpact(const std::optional<Separation>& hit) {
  return hit ? std::optional(Impact{static_cast<float>(hit->distance), toSingle(hit->normal)}) : std::nullopt;
}
inline std::optional<Contact> toContact(const Separation& separation, double radius) {
  if (separation.distance >= radius) return std::nullopt;
  return Contact{toSingle(separation.normal), static_cast<float>(radius - separation.distance)};
}

}  // namespace sconce
