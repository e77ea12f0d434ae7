#pragma once

#include "animation/pose_math.hpp"

// Structure-of-arrays (SoA) transforms: four joints, one in each SIMD lane, so that their arithmetic needs no shuffles
// and wastes no lane. No lane may affect another's result, or a still joint would jitter beside a moving one.

namespace sconce {

inline constexpr std::uint32_t kBlockJoints = 4;

inline std::size_t blocksFor(std::size_t joints) { return (joints + kBlockJoints - 1) / kBlockJoints; }

inline Float4 splat(float value) { return Float4{value, value, value, value}; }

struct VectorBlock {
  Float4 x{}, y{}, z{};

  [[nodiscard]] Float4 lane(std::size_t i) const { return Float4{x[i], y[i], z[i], 0}; }
  void setLane(std::size_t i, Float4 v) {
    x[i] = v[0];
    y[i] = v[1];
    z[i] = v[2];
  }
};

inline VectorBlock splatVector(Float4 v) { return {splatLane<0>(v), splatLane<1>(v), splatLane<2>(v)}; }
inline VectorBlock operator+(const VectorBlock& a, const VectorBlock& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline VectorBlock operator-(const VectorBlock& a, const VectorBlock& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline VectorBlock operator*(const VectorBlock& a, Float4 b) { return {a.x * b, a.y * b, a.z * b}; }
inline VectorBlock operator*(const VectorBlock& a, float b) { return a * splat(b); }
inline VectorBlock abs4(const VectorBlock& v) { return {abs4(v.x), abs4(v.y), abs4(v.z)}; }
inline Mask4 differs(const VectorBlock& a, const VectorBlock& b) { return (a.x != b.x) | (a.y != b.y) | (a.z != b.z); }
inline VectorBlock choose(Mask4 where, const VectorBlock& yes, const VectorBlock& no) {
  return {choose(where, yes.x, no.x), choose(where, yes.y, no.y), choose(where, yes.z, no.z)};
}

struct RotationBlock {
  Float4 x{}, y{}, z{}, w{1, 1, 1, 1};

  [[nodiscard]] Float4 lane(std::size_t i) const { return Float4{x[i], y[i], z[i], w[i]}; }
  void setLane(std::size_t i, Float4 q) {
    x[i] = q[0];
    y[i] = q[1];
    z[i] = q[2];
    w[i] = q[3];
  }
};

inline RotationBlock operator+(const RotationBlock& a, const RotationBlock& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}
inline RotationBlock operator-(const RotationBlock& a, const RotationBlock& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w};
}
inline RotationBlock operator*(const RotationBlock& a, Float4 b) { return {a.x * b, a.y * b, a.z * b, a.w * b}; }
inline RotationBlock operator*(const RotationBlock& a, float b) { return a * splat(b); }
inline Float4 dot4(const RotationBlock& a, const RotationBlock& b) {
  return (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w);
}
inline RotationBlock choose(Mask4 where, const RotationBlock& yes, const RotationBlock& no) {
  return {choose(where, yes.x, no.x), choose(where, yes.y, no.y), choose(where, yes.z, no.z),
          choose(where, yes.w, no.w)};
}
inline RotationBlock conjugate(const RotationBlock& q) { return {-q.x, -q.y, -q.z, q.w}; }

inline RotationBlock unitRotation(const RotationBlock& q) {
  const Float4 squares = dot4(q, q);
  const Float4 length{std::sqrt(squares[0]), std::sqrt(squares[1]), std::sqrt(squares[2]), std::sqrt(squares[3])};
  return choose((length > 1e-12F) & (length < 1e18F), {q.x / length, q.y / length, q.z / length, q.w / length},
                RotationBlock{});
}

/// The rotation `b`, then `a`.
[[gnu::always_inline]] inline RotationBlock rotationProduct(const RotationBlock& a, const RotationBlock& b) {
  return {(a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y), (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
          (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x), (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z)};
}

struct JointBlock {
  VectorBlock translation;
  RotationBlock rotation;
  VectorBlock scale = splatVector(JointPose{}.scale);

  [[nodiscard]] JointPose lane(std::size_t i) const { return {translation.lane(i), rotation.lane(i), scale.lane(i)}; }
  void setLane(std::size_t i, const JointPose& pose) {
    translation.setLane(i, pose.translation);
    rotation.setLane(i, pose.rotation);
    scale.setLane(i, pose.scale);
  }
};

/// Affine matrices, by columns.
struct MatrixBlock {
  VectorBlock x, y, z, origin;

  void setLane(std::size_t i, const Matrix& m) {
    x.setLane(i, m.x);
    y.setLane(i, m.y);
    z.setLane(i, m.z);
    origin.setLane(i, m.origin);
  }
};

[[gnu::always_inline]] inline VectorBlock transformVector(const MatrixBlock& m, const VectorBlock& v) {
  return m.x * v.x + m.y * v.y + m.z * v.z;
}

[[gnu::always_inline]] inline MatrixBlock toMatrices(const JointBlock& pose) {
  const auto [x, y, z, w] = pose.rotation;
  const auto [dx, dy, dz, dw] = pose.rotation * (2 / dot4(pose.rotation, pose.rotation));
  return {VectorBlock{1 - y * dy - z * dz, x * dy + w * dz, x * dz - w * dy} * pose.scale.x,
          VectorBlock{x * dy - w * dz, 1 - x * dx - z * dz, y * dz + w * dx} * pose.scale.y,
          VectorBlock{x * dz + w * dy, y * dz - w * dx, 1 - x * dx - y * dy} * pose.scale.z, pose.translation};
}

}  // namespace sconce
