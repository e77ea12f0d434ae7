/* Debug drawing, in world space. Colours are sRGB as 0xRRGGBBAA, and `style` may be null. */
#ifndef SCONCE_C_DEBUG_H
#define SCONCE_C_DEBUG_H

#include <sconce/c/renderer.h>

/* NOLINTBEGIN(modernize-use-using) */
SCONCE_BEGIN_C

typedef struct sconce_debug_style {
  size_t size;
  float width;   /* Pixels. */
  float seconds; /* 0: one frame. */
  int32_t on_top;
} sconce_debug_style;
void sconce_debug_style_defaults(sconce_debug_style* style, size_t size);

sconce_status sconce_debug_line(sconce_view* view, sconce_vec3 from, sconce_vec3 to, uint32_t color,
                                const sconce_debug_style* style);
sconce_status sconce_debug_box(sconce_view* view, sconce_vec3 min, sconce_vec3 max, uint32_t color,
                               const sconce_debug_style* style);
sconce_status sconce_debug_sphere(sconce_view* view, sconce_vec3 center, float radius, uint32_t color,
                                  const sconce_debug_style* style);
sconce_status sconce_debug_label(sconce_view* view, sconce_vec3 position, const char* text, uint32_t color,
                                 const sconce_debug_style* style);
/* A line for each two points. */
sconce_status sconce_debug_lines(sconce_view* view, const sconce_vec3* ends, size_t end_count, uint32_t color,
                                 const sconce_debug_style* style);
sconce_status sconce_debug_arrow(sconce_view* view, sconce_vec3 from, sconce_vec3 to, uint32_t color,
                                 const sconce_debug_style* style);
/* `base` is the centre of the circle. */
sconce_status sconce_debug_cone(sconce_view* view, sconce_vec3 apex, sconce_vec3 base, float radius, uint32_t color,
                                const sconce_debug_style* style);
/* A level square of `cells` x `cells`, each `spacing` metres wide. */
sconce_status sconce_debug_grid(sconce_view* view, sconce_vec3 center, int32_t cells, float spacing, uint32_t color,
                                const sconce_debug_style* style);

/* These three are in the space that the matrix `world` maps to the world. */
sconce_status sconce_debug_oriented_box(sconce_view* view, sconce_box box, const float* world, uint32_t color,
                                        const sconce_debug_style* style);
/* What a camera sees in a picture of that width / height. */
sconce_status sconce_debug_frustum(sconce_view* view, const float* world, const sconce_lens* lens, float aspect,
                                   uint32_t color, const sconce_debug_style* style);
sconce_status sconce_debug_axes(sconce_view* view, const float* world, float length, const sconce_debug_style* style);

/* Drops all that has not been drawn yet or has time left. */
sconce_status sconce_debug_clear(sconce_view* view);

SCONCE_END_C
/* NOLINTEND(modernize-use-using) */

#endif
