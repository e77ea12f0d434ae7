#include "level/oriented_box.hpp"

#include <algorithm>

#include "core/convert.hpp"
#include "scene/checks.hpp"
#include "scene/octree.hpp"

namespace sconce {
namespace {

/// Metres from a surface at which a sweep counts as a hit.
constexpr double kContactTolerance = 1e-9;

/// Gram-Schmidt, from the longest edge down. Edges may have no length.
glm::dmat3 orthonormalAxes(std::array<glm::dvec3, 3> edges) {
  std::ranges::stable_sort(edges, std::greater(), [](const glm::dvec3& edge) { return glm::dot(edge, edge); });
  glm::dmat3 axes(0);
  int found = 0;
  for (glm::dvec3 edge : {edges[0], edges[1], edges[2], {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}) {
    const double length = glm::length(edge);
    edge -= axes[0] * glm::dot(edge, axes[0]);
    if (found < 2 && glm::length(edge) > 1e-6 * length) axes[found++] = glm::normalize(edge);
  }
  axes[2] = glm::cross(axes[0], axes[1]);
  return axes;
}

}  // namespace

OrientedBox::OrientedBox(const Solid& solid) {
  check(solid.box, "a solid's box");
  check(solid.toWorld);
  const glm::dmat4 matrix(toGlm(solid.toWorld));
  const glm::dvec3 low = toDouble(solid.box.min), high = toDouble(solid.box.max), half = (high - low) / 2.0;
  center = matrix * glm::dvec4((low + high) / 2.0, 1);
  const std::array<glm::dvec3, 3> edges{matrix[0] * half.x, matrix[1] * half.y, matrix[2] * half.z};
  axes = orthonormalAxes(edges);
  for (const glm::dvec3& edge : edges) halfSize += glm::abs(edge * axes);
  if (!withinWorld(bounds())) refuse("a solid must lie within 1e18 m of the origin");
}

Aabb OrientedBox::bounds() const {
  glm::dvec3 half(0);
  for (int axis = 0; axis < 3; ++axis) half += glm::abs(axes[axis]) * halfSize[axis];
  half += 1e-6 * (glm::abs(center) + half);
  return {center - half, center + half};
}

Separation OrientedBox::separationOf(const glm::dvec3& point) const {
  const glm::dvec3 local = (point - center) * axes, outside = local - glm::clamp(local, -halfSize, halfSize);
  if (const double distance = glm::length(outside); distance > 0) return {axes * outside / distance, distance};
  const glm::dvec3 depths = halfSize - glm::abs(local);
  const int axis = depths.x < std::min(depths.y, depths.z) ? 0 : depths.y <= depths.z ? 1 : 2;
  return {local[axis] < 0 ? -axes[axis] : axes[axis], -depths[axis]};
}

// The distance to a convex body is convex along a line, so Newton's method closes in from before the first touch and
// never steps past it. A face takes one step, and an edge or corner a few.
std::optional<Separation> OrientedBox::sweep(const glm::dvec3& origin, const glm::dvec3& direction, double radius,
                                             double length) const {
  constexpr int kMaxSteps = 48;
  double travelled = 0;
  for (int step = 0;; ++step) {
    const auto [normal, distance] = separationOf(origin + direction * travelled);
    const double closing = -glm::dot(direction, normal), gap = distance - radius;
    if (closing <= 1e-12) return std::nullopt;
    if (gap <= kContactTolerance || step == kMaxSteps) return Separation{normal, travelled};
    travelled += (gap - kContactTolerance / 2) / closing;
    if (travelled > length) return std::nullopt;
  }
}

std::optional<Separation> OrientedBox::raycast(const glm::dvec3& origin, const glm::dvec3& direction,
                                               double length) const {
  const glm::dvec3 start = (origin - center) * axes, speed = direction * axes;
  Separation entry{-direction, 0};
  for (int axis = 0; axis < 3; ++axis) {
    if (speed[axis] == 0) {
      if (std::abs(start[axis]) > halfSize[axis]) return std::nullopt;
      continue;
    }
    const double side = speed[axis] > 0 ? -1 : 1, enter = (side * halfSize[axis] - start[axis]) / speed[axis];
    if (enter >= entry.distance) entry = {axes[axis] * side, enter};
    length = std::min(length, (-side * halfSize[axis] - start[axis]) / speed[axis]);
  }
  return entry.distance <= length ? std::optional(entry) : std::nullopt;
}

}  // namespace sconce
