#pragma once

#include <sconce/lens.hpp>

#include "animation/pose_math.hpp"

namespace sconce {

/// What a camera sees, in world space. The scale of its node changes nothing.
class CameraView {
 public:
  /// `aspect` is width / height.
  CameraView(const Lens& lens, const Matrix& world, float aspect);

  [[nodiscard]] Frustum frustum() const;
  /// Through a point of the picture, from (-1, -1) at the bottom left to (1, 1). The direction has unit length.
  [[nodiscard]] Ray rayThrough(glm::vec2 point) const;

 private:
  Lens lens_;
  Matrix frame_;
  glm::vec2 halfSize_;  ///< Of the view: one metre ahead, for a perspective lens.
};

}  // namespace sconce
