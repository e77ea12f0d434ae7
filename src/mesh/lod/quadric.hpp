#pragma once

#include "core/geometry.hpp"

namespace sconce::lod {

/// A weighted sum of the squares of linear functions of a position (Garland and Heckbert, "Surface Simplification Using
/// Quadric Error Metrics").
class Quadric {
 public:
  void add(const glm::dvec4& function, double weight) {
    const glm::dvec4 f = function, weighted = weight * f;
    squares_ += weighted * f;
    mixed_ += glm::dvec3(weighted) * glm::dvec3(f.y, f.z, f.x);
    linear_ += glm::dvec3(weighted) * f.w;
  }
  void add(const Quadric& other) {
    squares_ += other.squares_;
    mixed_ += other.mixed_;
    linear_ += other.linear_;
  }
  [[nodiscard]] double at(const glm::dvec3& p) const {
    return glm::dot(p, glm::dvec3(squares_) * p + 2.0 * (mixed_ * glm::dvec3(p.y, p.z, p.x) + linear_)) + squares_.w;
  }

 private:
  glm::dvec4 squares_{0};
  glm::dvec3 mixed_{0}, linear_{0};
};

}  // namespace sconce::lod
