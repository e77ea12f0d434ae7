#pragma once

#include <algorithm>

#include "core/geometry.hpp"

// Overlap tests. Touching counts as overlapping.

namespace sconce {

struct Ball {
  glm::vec3 center{0};
  float radius = 0;

  [[nodiscard]] Aabb box() const { return {center - radius, center + radius}; }
};

/// A ray of limited length.
struct Segment {
  glm::vec3 origin{0};
  glm::vec3 direction{0, 0, -1};  ///< Unit length.
  float length = 0;               ///< May be infinite.
};

/// Larger by more than the rounding that a transformed box has suffered.
inline Aabb padded(const Aabb& box) {
  const glm::vec3 margin = 1e-6F * glm::max(-box.min, box.max);
  return {box.min - margin, box.max + margin};
}

inline bool touches(const Aabb& a, const Aabb& b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y && a.min.z <= b.max.z &&
         b.min.z <= a.max.z;
}

inline bool touches(const Ball& ball, const Aabb& box) {
  const glm::vec3 gap = ball.center - glm::clamp(ball.center, box.min, box.max);
  return glm::dot(gap, gap) <= ball.radius * ball.radius;
}
inline bool touches(const Aabb& box, const Ball& ball) { return touches(ball, box); }

inline bool touches(const Ball& a, const Ball& b) { return glm::distance(a.center, b.center) <= a.radius + b.radius; }

inline bool touches(const Frustum& frustum, const Aabb& box) { return frustum.touches(box); }

/// Conservative: a ball just outside an edge may pass.
inline bool touches(const Frustum& frustum, const Ball& ball) {
  return std::ranges::all_of(frustum.planes, [&](const glm::vec4& plane) {
    return glm::dot(glm::vec3(plane), ball.center) + plane.w >= -ball.radius;
  });
}

/// The slab test.
inline bool touches(const Segment& segment, const Aabb& box) {
  float enter = 0, leave = segment.length;
  for (int axis = 0; axis < 3; ++axis) {
    const float low = box.min[axis] - segment.origin[axis], high = box.max[axis] - segment.origin[axis];
    const float speed = segment.direction[axis];
    if (speed == 0) {
      if (low > 0 || high < 0) return false;
      continue;
    }
    enter = std::max(enter, std::min(low / speed, high / speed));
    // The margin covers rounding, so that a ray along the seam of two flat tiles finds one.
    leave = std::min(leave, std::max(low / speed, high / speed) * (1 + 1e-6F));
  }
  return enter <= leave;
}

inline bool touches(const Segment& segment, const Ball& ball) {
  const glm::vec3 toCenter = ball.center - segment.origin;
  const float along = std::clamp(glm::dot(toCenter, segment.direction), 0.0F, segment.length);
  return glm::distance(toCenter, segment.direction * along) <= ball.radius;
}

}  // namespace sconce
