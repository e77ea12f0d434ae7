#pragma once

#include <bit>

#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>
#include <glm/trigonometric.hpp>
#include <sconce/math.hpp>

namespace sconce::cli {

inline glm::vec3 toGlm(Vec3 v) { return {v.x, v.y, v.z}; }
inline glm::mat4 toGlm(const Mat4& m) { return std::bit_cast<glm::mat4>(m.elements); }
inline Vec3 fromGlm(glm::vec3 v) { return {v.x, v.y, v.z}; }

/// Where a camera or a light points; of unit length.
inline glm::vec3 forwardOf(const Mat4& world) { return -glm::normalize(glm::vec3(toGlm(world)[2])); }

}  // namespace sconce::cli
