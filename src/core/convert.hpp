#pragma once

#include <bit>

#include <glm/ext/quaternion_float.hpp>
#include <sconce/math.hpp>

#include "core/geometry.hpp"

// Between the public value types and GLM's.

namespace sconce {

inline glm::vec2 toGlm(Vec2 v) { return {v.x, v.y}; }
inline glm::vec3 toGlm(Vec3 v) { return {v.x, v.y, v.z}; }
inline glm::vec4 toGlm(Vec4 v) { return {v.x, v.y, v.z, v.w}; }
inline glm::vec3 toGlm(Color c) { return {c.r, c.g, c.b}; }
inline glm::quat toGlm(Quat q) { return {q.w, q.x, q.y, q.z}; }
inline glm::mat4 toGlm(const Mat4& m) { return std::bit_cast<glm::mat4>(m.elements); }
inline Aabb toGlm(const Box& box) { return {toGlm(box.min), toGlm(box.max)}; }

inline Vec3 fromGlm(const glm::vec3& v) { return {v.x, v.y, v.z}; }
inline Quat fromGlm(const glm::quat& q) { return {q.x, q.y, q.z, q.w}; }
inline Mat4 fromGlm(const glm::mat4& m) { return {std::bit_cast<std::array<float, 16>>(m)}; }
inline Box fromGlm(const Aabb& box) { return {fromGlm(box.min), fromGlm(box.max)}; }

}  // namespace sconce
