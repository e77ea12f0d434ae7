#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <optional>

#include <sconce/math.hpp>

#include "animation/float4.hpp"
#include "core/geometry.hpp"

// Transforms in four-wide vectors, each a quaternion (x, y, z, w) or a vector whose fourth lane is 0. GLM's scalar code
// is several times slower.

namespace sconce {

inline constexpr Float4 kNoRotation{0, 0, 0, 1};

/// A node's transform relative to its parent.
struct JointPose {
  Float4 translation{0, 0, 0, 0};
  Float4 rotation = kNoRotation;
  Float4 scale{1, 1, 1, 0};

  bool operator==(const JointPose& other) const {
    return !anyLane((translation != other.translation) | (rotation != other.rotation) | (scale != other.scale));
  }
};

/// An affine matrix, by columns.
struct Matrix {
  Float4 x{1, 0, 0, 0}, y{0, 1, 0, 0}, z{0, 0, 1, 0}, origin{0, 0, 0, 0};
};

template <int Lane>
Float4 splatLane(Float4 v) {
  return swizzle<Lane, Lane, Lane, Lane>(v);
}

inline Float4 toFloat4(const glm::vec3& v) { return Float4{v.x, v.y, v.z, 0}; }
inline glm::vec3 toVec3(Float4 v) { return {v[0], v[1], v[2]}; }
inline Matrix toMatrix(const Affine& m) { return {toFloat4(m[0]), toFloat4(m[1]), toFloat4(m[2]), toFloat4(m[3])}; }
inline Affine toAffine(const Matrix& m) { return {toVec3(m.x), toVec3(m.y), toVec3(m.z), toVec3(m.origin)}; }

inline Float4 abs4(Float4 v) { return std::bit_cast<Float4>(std::bit_cast<Mask4>(v) & 0x7FFFFFFF); }
inline float largest(Float4 v) { return glm::max(glm::max(v[0], v[1]), v[2]); }

/// In every lane.
inline Float4 dot4(Float4 a, Float4 b) {
  Float4 sum = a * b;
  sum += swizzle<1, 0, 3, 2>(sum);
  return sum + swizzle<2, 3, 0, 1>(sum);
}
inline float length4(Float4 v) { return std::sqrt(dot4(v, v)[0]); }

inline Float4 unitRotation(Float4 q) {
  const float length = length4(q);
  return length > 1e-12F && length < 1e18F ? q / length : kNoRotation;
}
inline Float4 conjugate(Float4 q) { return q * Float4{-1, -1, -1, 1}; }

/// The rotation `b`, then `a`.
inline Float4 rotationProduct(Float4 a, Float4 b) {
  return splatLane<3>(a) * b + splatLane<0>(a) * swizzle<3, 2, 1, 0>(b) * Float4{1, -1, 1, -1} +
         splatLane<1>(a) * swizzle<2, 3, 0, 1>(b) * Float4{1, 1, -1, -1} +
         splatLane<2>(a) * swizzle<1, 0, 3, 2>(b) * Float4{-1, 1, 1, -1};
}

inline Float4 transformVector(const Matrix& m, Float4 v) {
  return m.x * splatLane<0>(v) + m.y * splatLane<1>(v) + m.z * splatLane<2>(v);
}
inline Float4 transformPoint(const Matrix& m, Float4 p) { return transformVector(m, p) + m.origin; }

/// The half size of the axis-aligned box around a transformed box.
inline Float4 transformHalfSize(const Matrix& m, Float4 half) {
  return abs4(m.x) * splatLane<0>(half) + abs4(m.y) * splatLane<1>(half) + abs4(m.z) * splatLane<2>(half);
}

inline Aabb transformBox(const Matrix& m, const Aabb& box) {
  const Float4 center = transformPoint(m, toFloat4(box.center()));
  const Float4 half = transformHalfSize(m, toFloat4(box.halfSize()));
  return {toVec3(center - half), toVec3(center + half)};
}

inline Matrix operator*(const Matrix& a, const Matrix& b) {
  return {transformVector(a, b.x), transformVector(a, b.y), transformVector(a, b.z), transformPoint(a, b.origin)};
}

inline Matrix toMatrix(const JointPose& pose) {
  const Float4 q = pose.rotation, d = q * (2 / dot4(q, q));
  const Float4 x = Float4{1, 0, 0, 0} + swizzle<1, 0, 0, 0>(q) * swizzle<1, 1, 2, 0>(d) * Float4{-1, 1, 1, 0} +
                   swizzle<2, 3, 3, 0>(q) * swizzle<2, 2, 1, 0>(d) * Float4{-1, 1, -1, 0};
  const Float4 y = Float4{0, 1, 0, 0} + swizzle<0, 0, 1, 0>(q) * swizzle<1, 0, 2, 0>(d) * Float4{1, -1, 1, 0} +
                   swizzle<3, 2, 3, 0>(q) * swizzle<2, 2, 0, 0>(d) * Float4{-1, -1, 1, 0};
  const Float4 z = Float4{0, 0, 1, 0} + swizzle<0, 1, 0, 0>(q) * swizzle<2, 2, 0, 0>(d) * Float4{1, 1, -1, 0} +
                   swizzle<3, 3, 1, 0>(q) * swizzle<1, 0, 1, 0>(d) * Float4{1, -1, -1, 0};
  return {x * splatLane<0>(pose.scale), y * splatLane<1>(pose.scale), z * splatLane<2>(pose.scale), pose.translation};
}

/// An upper bound on how much the matrix lengthens any vector; exact without shear.
float largestStretch(const Matrix& m);

/// Nothing if the matrix is singular.
std::optional<Matrix> inverseOf(const Matrix& m);

/// The shortest arc from one direction to another, of at most `maxAngle` radians. The identity if either has no length.
Float4 rotationBetween(const glm::vec3& from, const glm::vec3& to, float maxAngle = std::numbers::pi_v<float>);
/// Any unit vector that is perpendicular to the given unit vector.
glm::vec3 perpendicularTo(const glm::vec3& direction);
/// `axis` is of unit length.
Float4 axisAngleRotation(const glm::vec3& axis, float radians);

/// Lerps translation and scale, and slerps rotation along the shortest arc.
JointPose mixPoses(const JointPose& from, const JointPose& to, float t);

JointPose toPose(const Transform& transform);
Transform toTransform(const JointPose& pose);
/// Drops any shear. A mirror becomes a negative X scale.
JointPose decompose(const Matrix& m);

}  // namespace sconce
