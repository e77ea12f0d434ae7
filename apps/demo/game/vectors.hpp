#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

#include <sconce/math.hpp>

namespace demo {

using namespace sconce;

inline constexpr float kPi = std::numbers::pi_v<float>;
inline constexpr Vec3 kUp{0, 1, 0};

inline float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
inline float length(Vec3 v) { return std::sqrt(dot(v, v)); }
/// 0 stays 0.
inline Vec3 unit(Vec3 v) { return v * (1 / std::max(length(v), 1e-12F)); }
inline Vec3 flat(Vec3 v) { return {v.x, 0, v.z}; }
inline Vec3 mix(Vec3 a, Vec3 b, float t) { return a + (b - a) * t; }
inline Color operator*(Color c, float s) { return {c.r * s, c.g * s, c.b * s}; }

inline bool holds(const Box& box, Vec3 p) {
  return p.x >= box.min.x && p.x <= box.max.x && p.y >= box.min.y && p.y <= box.max.y && p.z >= box.min.z &&
         p.z <= box.max.z;
}

/// About +Y. A yaw of 0 faces +Z, as glTF's models do.
inline Vec3 turned(Vec3 v, float yaw) {
  return {v.x * std::cos(yaw) + v.z * std::sin(yaw), v.y, v.z * std::cos(yaw) - v.x * std::sin(yaw)};
}
inline Vec3 heading(float yaw, float pitch = 0) { return turned({0, std::sin(pitch), std::cos(pitch)}, yaw); }
inline float yawOf(Vec3 v) { return std::atan2(v.x, v.z); }
/// The short way round from one angle to another, but no farther than `most`.
inline float turnTowards(float from, float to, float most) {
  return std::clamp(std::remainder(to - from, 2 * kPi), -most, most);
}

/// SplitMix64. The standard distributions differ between libraries, and a seed must name one dungeon everywhere.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  int below(int count) { return static_cast<int>(next() % static_cast<std::uint64_t>(count)); }
  float between(float low, float high) { return low + (high - low) * static_cast<float>(next() >> 40) * 0x1p-24F; }

 private:
  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
  }

  std::uint64_t state_;
};

}  // namespace demo
