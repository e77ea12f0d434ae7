#include "capi/drawing.hpp"

using namespace sconce;
using namespace sconce::capi;

namespace {

template <class Draw>
sconce_status drawDebug(sconce_view* view, uint32_t color, const sconce_debug_style* style, Draw draw) noexcept {
  return withView(view, [&](View& v) {
    const sconce_debug_style s = readSized(style, sconce_debug_style_defaults);
    draw(v.debug(), rgbaOf(color), DebugStyle{s.width, s.seconds, s.on_top != 0});
  });
}

}  // namespace

void sconce_debug_style_defaults(sconce_debug_style* style, size_t size) {
  writeSized(style, size, {0, DebugStyle().width});
}

sconce_status sconce_debug_line(sconce_view* view, sconce_vec3 from, sconce_vec3 to, uint32_t color,
                                const sconce_debug_style* style) {
  return drawDebug(view, color, style,
                   [&](const DebugDrawer& d, auto... look) { d.line(fromC(from), fromC(to), look...); });
}

sconce_status sconce_debug_box(sconce_view* view, sconce_vec3 min, sconce_vec3 max, uint32_t color,
                               const sconce_debug_style* style) {
  return drawDebug(view, color, style, [&](const DebugDrawer& d, auto... look) {
    d.box({fromC(min), fromC(max)}, look...);
  });
}

sconce_status sconce_debug_sphere(sconce_view* view, sconce_vec3 center, float radius, uint32_t color,
                                  const sconce_debug_style* style) {
  return drawDebug(view, color, style, [&](const DebugDrawer& d, auto... look) {
    d.sphere({fromC(center), radius}, look...);
  });
}

sconce_status sconce_debug_label(sconce_view* view, sconce_vec3 position, const char* text, uint32_t color,
                                 const sconce_debug_style* style) {
  return drawDebug(view, color, style, [&](const DebugDrawer& d, auto... look) {
    d.label(fromC(position), required(text, "the text"), look...);
  });
}

sconce_status sconce_debug_lines(sconce_view* view, const sconce_vec3* ends, size_t end_count, uint32_t color,
                                 const sconce_debug_style* style) {
  return drawDebug(view, color, style, [&](const DebugDrawer& d, auto... look) {
    d.lines(copiedArray<Vec3>(ends, end_count, "the array of ends"), look...);
  });
}

sconce_status sconce_debug_arrow(sconce_view* view, sconce_vec3 from, sconce_vec3 to, uint32_t color,
                                 const sconce_debug_style* style) {
  return drawDebug(view, color, style,
                   [&](const DebugDrawer& d, auto... look) { d.arrow(fromC(from), fromC(to), look...); });
}

sconce_status sconce_debug_cone(sconce_view* view, sconce_vec3 apex, sconce_vec3 base, float radius, uint32_t color,
                                const sconce_debug_style* style) {
  return drawDebug(view, color, style,
                   [&](const DebugDrawer& d, auto... look) { d.cone(fromC(apex), fromC(base), radius, look...); });
}

sconce_status sconce_debug_grid(sconce_view* view, sconce_vec3 center, int32_t cells, float spacing, uint32_t color,
                                const sconce_debug_style* style) {
  return drawDebug(view, color, style,
                   [&](const DebugDrawer& d, auto... look) { d.grid(fromC(center), cells, spacing, look...); });
}

sconce_status sconce_debug_oriented_box(sconce_view* view, sconce_box box, const float* world, uint32_t color,
                                        const sconce_debug_style* style) {
  return drawDebug(view, color, style,
                   [&](const DebugDrawer& d, auto... look) { d.box(fromC(box), matrixOf(world), look...); });
}

sconce_status sconce_debug_frustum(sconce_view* view, const float* world, const sconce_lens* lens, float aspect,
                                   uint32_t color, const sconce_debug_style* style) {
  return drawDebug(view, color, style, [&](const DebugDrawer& d, auto... look) {
    d.frustum(matrixOf(world), lensOf(lens), aspect, look...);
  });
}

sconce_status sconce_debug_axes(sconce_view* view, const float* world, float length, const sconce_debug_style* style) {
  return drawDebug(view, 0, style,
                   [&](const DebugDrawer& d, Rgba, const DebugStyle& look) { d.axes(matrixOf(world), length, look); });
}

sconce_status sconce_debug_clear(sconce_view* view) {
  return withView(view, [](View& v) { v.debug().clear(); });
}
