#pragma once

#include <bit>

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>
#include <glm/trigonometric.hpp>
#include <sconce/math.hpp>

namespace sconce::cli {

inline glm::vec3 toGlm(Vec3 v) { return {v.x, v.y, v.z}; }
inline glm::mat4 toGlm(const Mat4& m) { return std::bit_cast<glm::mat4>(m.elements); }
inline glm::quat toGlm(Quat q) { return {q.w, q.x, q.y, q.z}; }
inline Quat fromGlm(glm::quat q) { return {q.x, q.y, q.z, q.w}; }
inline Vec3 fromGlm(glm::vec3 v) { return {v.x, v.y, v.z}; }

/// Of unit length, even under a scale of 0.
inline glm::vec3 axisOf(const Mat4& world, int axis) {
  const glm::vec3 own(toGlm(world)[axis]);
  return glm::length(own) > 0 ? glm::normalize(own) : glm::mat3(1)[axis];
}

/// Where a camera or a light points.
inline glm::vec3 forwardOf(const Mat4& world) { return -axisOf(world, 2); }

}  // namespace sconce::cli
