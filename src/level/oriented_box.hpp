#pragma once

#include <sconce/collision.hpp>

#include "core/geometry.hpp"
#include "scene/checks.hpp"

namespace sconce {

/// A surface normal, with a point's signed distance from the surface or, from a cast, the distance travelled to the
/// hit.
struct Separation {
  glm::dvec3 normal{0, 1, 0};
  double distance = 0;
};

/// In world space, and in doubles, which tell a near miss from a hit far from the origin.
struct OrientedBox {
  /// Checks the solid.
  explicit OrientedBox(const Solid& solid);

  [[nodiscard]] Aabb bounds() const;
  [[nodiscard]] Separation separationOf(const glm::dvec3& point) const;
  /// A sphere cast along a unit direction. A sphere that is moving away from the box does not hit it.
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
