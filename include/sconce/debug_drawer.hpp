#pragma once

#include <memory>
#include <span>
#include <string_view>

#include <sconce/export.hpp>
#include <sconce/lens.hpp>
#include <sconce/math.hpp>
#include <sconce/overlay.hpp>

namespace sconce {

/// How a debug shape is shown, and for how long.
struct DebugStyle {
  float width = 1.5F;  ///< Of lines, in pixels, 64 at most. Labels grow with it.
  float seconds = 0;   ///< Of the scene's time. Every shape is shown in one frame at least.
  bool onTop = false;  ///< Otherwise opaque surfaces hide it.
};

/// Draws lines and labels, given in world space, over a view's next frame.
///
///     view.debug().line(muzzle, target, {255, 0, 0}, {.seconds = 2});
///
/// Any thread may call it at any time, also while the view draws. Copies share their shapes, and may outlive the
/// view. No value makes it throw: a line or label with one that is not finite is skipped, and counted in the
/// statistics.
class SCONCE_API DebugDrawer {
 public:
  /// Moving one copies it, so none is ever empty.
  DebugDrawer(const DebugDrawer&) = default;
  DebugDrawer& operator=(const DebugDrawer&) = default;

  void line(Vec3 from, Vec3 to, Rgba color, const DebugStyle& style = {}) const;
  /// A line for each two points. The fastest way to draw many.
  void lines(std::span<const Vec3> ends, Rgba color, const DebugStyle& style = {}) const;
  /// Its head is at `to`.
  void arrow(Vec3 from, Vec3 to, Rgba color, const DebugStyle& style = {}) const;
  void box(const Box& box, Rgba color, const DebugStyle& style = {}) const;
  /// A box in the space that `world` maps to the world.
  void box(const Box& box, const Mat4& world, Rgba color, const DebugStyle& style = {}) const;
  /// As three circles.
  void sphere(const Sphere& sphere, Rgba color, const DebugStyle& style = {}) const;
  /// `base` is the centre of the circle, and `radius` is its radius.
  void cone(Vec3 apex, Vec3 base, float radius, Rgba color, const DebugStyle& style = {}) const;
  /// What a camera sees in a picture of that width / height. With no far plane it ends at 100 m.
  void frustum(const Mat4& world, const Lens& lens, float aspect, Rgba color, const DebugStyle& style = {}) const;
  /// X in red, Y in green and Z in blue, each `length` long in the space that `world` maps to the world.
  void axes(const Mat4& world, float length, const DebugStyle& style = {}) const;
  /// A level square of `cells` x `cells`, each `spacing` metres wide.
  void grid(Vec3 center, int cells, float spacing, Rgba color, const DebugStyle& style = {}) const;
  /// Upright above the point, and hidden when the point is. The font is that of Overlay::text.
  void label(Vec3 position, std::string_view text, Rgba color, const DebugStyle& style = {}) const;

  /// Drops all that has not been drawn yet or has time left.
  void clear() const;

 private:
  friend class View;
  DebugDrawer();
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace sconce
