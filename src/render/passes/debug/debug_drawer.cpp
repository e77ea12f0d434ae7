#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/convert.hpp"
#include "render/passes/debug/shape_queue.hpp"

namespace sconce {
namespace {

using glm::vec3;

constexpr std::size_t kCircleSides = 32;
constexpr int kMaxGridCells = 4096;
constexpr float kEndlessFrustumMetres = 100;

Vec3 mapped(const Mat4& world, vec3 point) { return fromGlm(vec3(toGlm(world) * glm::vec4(point, 1))); }

/// Two unit vectors at right angles to an axis and to each other.
std::array<vec3, 2> across(vec3 axis) {
  if (axis == vec3(0)) return {vec3(1, 0, 0), vec3(0, 0, 1)};
  axis = glm::normalize(axis);
  const vec3 side = glm::normalize(glm::cross(axis, std::abs(axis.y) < 0.9F ? vec3(0, 1, 0) : vec3(1, 0, 0)));
  return {side, glm::cross(axis, side)};
}

std::array<Vec3, 2 * kCircleSides> circleEnds(Vec3 center, vec3 x, vec3 y) {
  std::array<Vec3, 2 * kCircleSides> ends;
  for (std::size_t i = 0; i < kCircleSides; ++i) {
    const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(i) / kCircleSides;
    ends[2 * i] = ends[(2 * i + ends.size() - 1) % ends.size()] =
        center + fromGlm(x * std::cos(angle) + y * std::sin(angle));
  }
  return ends;
}

/// `corner` is given 0 or 1 for each axis.
template <class Corner>
std::array<Vec3, 24> boxEnds(Corner corner) {
  std::array<Vec3, 8> corners;
  for (int i = 0; i < 8; ++i) corners[i] = corner(glm::bvec3(i & 1, i & 2, i & 4));
  std::array<Vec3, 24> ends;
  std::size_t count = 0;
  for (int i = 0; i < 8; ++i) {
    for (const int axis : {1, 2, 4}) {
      if ((i & axis) != 0) continue;
      ends[count++] = corners[i];
      ends[count++] = corners[i | axis];
    }
  }
  return ends;
}

std::array<Vec3, 8> spokeEnds(Vec3 apex, Vec3 base, float radius) {
  const auto [x, y] = across(toGlm(base - apex));
  const Vec3 a = fromGlm(x * radius), b = fromGlm(y * radius);
  return {apex, base + a, apex, base - a, apex, base + b, apex, base - b};
}

}  // namespace

DebugDrawer::DebugDrawer() : state_(std::make_shared<State>()) {}

void DebugDrawer::line(Vec3 from, Vec3 to, Rgba color, const DebugStyle& style) const {
  state_->addLines(std::array{from, to}, color, style);
}

void DebugDrawer::lines(std::span<const Vec3> ends, Rgba color, const DebugStyle& style) const {
  state_->addLines(ends, color, style);
}

void DebugDrawer::arrow(Vec3 from, Vec3 to, Rgba color, const DebugStyle& style) const {
  line(from, to, color, style);
  lines(spokeEnds(to, to + (from - to) * 0.2F, 0.07F * glm::length(toGlm(to - from))), color, style);
}

void DebugDrawer::box(const Box& box, Rgba color, const DebugStyle& style) const {
  lines(boxEnds([&](glm::bvec3 far) { return fromGlm(glm::mix(toGlm(box.min), toGlm(box.max), far)); }), color, style);
}

void DebugDrawer::box(const Box& box, const Mat4& world, Rgba color, const DebugStyle& style) const {
  const auto corner = [&](glm::bvec3 far) { return mapped(world, glm::mix(toGlm(box.min), toGlm(box.max), far)); };
  lines(boxEnds(corner), color, style);
}

void DebugDrawer::sphere(const Sphere& sphere, Rgba color, const DebugStyle& style) const {
  const glm::mat3 radii(sphere.radius);
  for (int axis = 0; axis < 3; ++axis)
    lines(circleEnds(sphere.center, radii[axis], radii[(axis + 1) % 3]), color, style);
}

void DebugDrawer::cone(Vec3 apex, Vec3 base, float radius, Rgba color, const DebugStyle& style) const {
  const auto [x, y] = across(toGlm(base - apex));
  lines(circleEnds(base, x * radius, y * radius), color, style);
  lines(spokeEnds(apex, base, radius), color, style);
}

void DebugDrawer::frustum(const Mat4& world, const Lens& lens, float aspect, Rgba color,
                          const DebugStyle& style) const {
  // A camera ignores its scale.
  glm::mat4 rigid = toGlm(world);
  for (int axis = 0; axis < 3; ++axis) rigid[axis] = glm::normalize(rigid[axis]);
  const auto corner = [&](glm::bvec3 far) {
    const float distance = !far.z ? lens.nearPlane : std::isinf(lens.farPlane) ? kEndlessFrustumMetres : lens.farPlane;
    const float half =
        lens.projection == Projection::kOrthographic ? lens.height / 2 : distance * std::tan(lens.verticalFov / 2);
    return mapped(fromGlm(rigid), {(far.x ? half : -half) * aspect, far.y ? half : -half, -distance});
  };
  lines(boxEnds(corner), color, style);
}

void DebugDrawer::axes(const Mat4& world, float length, const DebugStyle& style) const {
  constexpr std::array<Rgba, 3> kColors{{{255, 0, 0}, {0, 255, 0}, {0, 0, 255}}};
  for (int axis = 0; axis < 3; ++axis) {
    arrow(mapped(world, vec3(0)), mapped(world, glm::mat3(length)[axis]), kColors[axis], style);
  }
}

void DebugDrawer::grid(Vec3 center, int cells, float spacing, Rgba color, const DebugStyle& style) const {
  cells = std::min(cells, kMaxGridCells);
  const float half = static_cast<float>(cells) * spacing / 2;
  for (int i = 0; i <= cells; ++i) {
    const float at = static_cast<float>(i) * spacing - half;
    line(center + Vec3{at, 0, -half}, center + Vec3{at, 0, half}, color, style);
    line(center + Vec3{-half, 0, at}, center + Vec3{half, 0, at}, color, style);
  }
}

void DebugDrawer::label(Vec3 position, std::string_view text, Rgba color, const DebugStyle& style) const {
  state_->addLabel({toGlm(position), std::string(text), color, style});
}

void DebugDrawer::clear() const { state_->clear(); }

}  // namespace sconce
