#pragma once

#include <array>

#include <sconce/export.hpp>

// Plain value types, so that a host can keep its own maths library. Space is glTF's: right-handed, +Y up, metres,
// radians. Cameras and lights point along their local -Z.

namespace sconce {

/// A point of a picture or a texture, or any two numbers.
struct Vec2 {
  float x = 0, y = 0;
  bool operator==(const Vec2&) const = default;
};

/// A point or an offset, in metres unless stated otherwise.
struct Vec3 {
  float x = 0, y = 0, z = 0;
  bool operator==(const Vec3&) const = default;
};

/// A plane, a tangent, an RGBA colour, or any four numbers.
struct Vec4 {
  float x = 0, y = 0, z = 0, w = 0;
  bool operator==(const Vec4&) const = default;
};

/// A rotation as a unit quaternion. One of another length is normalised when it is set.
struct Quat {
  float x = 0, y = 0, z = 0, w = 1;
  bool operator==(const Quat&) const = default;
};

/// Linear RGB with Rec. 709 primaries.
struct Color {
  float r = 1, g = 1, b = 1;
  bool operator==(const Color&) const = default;
};

/// Column-major, as in glTF and GLM: elements 12 to 14 are the translation.
struct Mat4 {
  std::array<float, 16> elements{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  bool operator==(const Mat4&) const = default;
};

/// Scales, then rotates, then moves.
struct Transform {
  Vec3 position = {};
  Quat rotation = {};
  Vec3 scale{1, 1, 1};
  bool operator==(const Transform&) const = default;
};

/// An axis-aligned box, by its two corners.
struct Box {
  Vec3 min = {}, max = {};
  bool operator==(const Box&) const = default;
};

/// A solid ball, in metres.
struct Sphere {
  Vec3 center = {};
  float radius = 0;
};

/// A half line. Distances along it are in metres, whatever the length of its direction.
struct Ray {
  Vec3 origin = {};
  Vec3 direction{0, 0, -1};  ///< Any length but 0.
};

/// A size in pixels.
struct Size {
  int width = 0, height = 0;
  bool operator==(const Size&) const = default;
};

/// Component by component.
constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator*(Vec3 v, float s) { return {v.x * s, v.y * s, v.z * s}; }

/// The rotation by `radians` about `axis`, anticlockwise when the axis points at the viewer.
SCONCE_API Quat rotationAbout(Vec3 axis, float radians);

/// Stands at `eye` with -Z towards `target` and +Y as near to `up` as can be. Looking along `up` is allowed.
SCONCE_API Transform lookAt(Vec3 eye, Vec3 target, Vec3 up = {0, 1, 0});

}  // namespace sconce
