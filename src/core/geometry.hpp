#pragma once

#include <array>
#include <cstdint>
#include <limits>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace sconce {

/// The index of nothing.
inline constexpr std::uint32_t kNone = 0xFFFFFFFF;

/// Three basis columns and a translation.
using Affine = glm::mat4x3;

/// An axis-aligned box; empty until something is added.
struct Aabb {
  glm::vec3 min{std::numeric_limits<float>::max()};
  glm::vec3 max{-std::numeric_limits<float>::max()};

  [[nodiscard]] bool empty() const { return min.x > max.x; }
  [[nodiscard]] glm::vec3 center() const { return 0.5F * (min + max); }
  [[nodiscard]] glm::vec3 halfSize() const { return 0.5F * (max - min); }
  [[nodiscard]] int longestAxis() const {
    const glm::vec3 size = halfSize();
    return size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
  }

  void add(const glm::vec3& point) { add({point, point}); }
  void add(const Aabb& other) {
    min = glm::min(min, other.min);
    max = glm::max(max, other.max);
  }
  bool operator==(const Aabb&) const = default;
};

/// Six planes facing inward: a point is inside where dot(plane, vec4(point, 1)) >= 0 for all. Normals have unit
/// length; a missing plane is (0, 0, 0, 1).
struct Frustum {
  std::array<glm::vec4, 6> planes;

  /// Conservative: a box just outside an edge may pass.
  [[nodiscard]] bool touches(const Aabb& box) const {
    const glm::vec3 center = box.center(), half = box.halfSize();
    for (const glm::vec4& plane : planes) {
      const glm::vec3 normal(plane);
      if (glm::dot(normal, center) + plane.w + glm::dot(glm::abs(normal), half) < 0) return false;
    }
    return true;
  }
};

/// Around the box from -1 to 1 of that space.
inline Aabb boundsOfBox(const Affine& world) {
  const glm::vec3 halfSize = glm::abs(world[0]) + glm::abs(world[1]) + glm::abs(world[2]);
  return {world[3] - halfSize, world[3] + halfSize};
}

}  // namespace sconce
