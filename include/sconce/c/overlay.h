/* Flat shapes over the finished picture: a HUD, or the lists of a GUI library. Positions are in pixels from the
 * picture's top left corner, and colours are sRGB as 0xRRGGBBAA. */
#ifndef SCONCE_C_OVERLAY_H
#define SCONCE_C_OVERLAY_H

#include <sconce/c/renderer.h>

/* NOLINTBEGIN(modernize-use-using) */
SCONCE_BEGIN_C

/* Shapes, in the order in which they were added. They stay until it is cleared. */
typedef struct sconce_overlay sconce_overlay;

sconce_status sconce_overlay_create(sconce_overlay** overlay);
void sconce_overlay_destroy(sconce_overlay* overlay);
sconce_status sconce_overlay_clear(sconce_overlay* overlay);

typedef struct sconce_rect {
  sconce_vec2 min, max;
} sconce_rect;

sconce_status sconce_overlay_rectangle(sconce_overlay* overlay, sconce_rect rect, uint32_t color);

typedef struct sconce_text_style {
  size_t size;
  uint32_t color;
  float line_height;  /* Pixels. Each character is half as wide. */
  sconce_vec2 anchor; /* The point of the text's box that is placed: (0, 0) is its top left, (0.5, 0.5) its middle. */
} sconce_text_style;
void sconce_text_style_defaults(sconce_text_style* style, size_t size);

sconce_status sconce_overlay_text(sconce_overlay* overlay, sconce_vec2 position, const char* text,
                                  const sconce_text_style* style);

/* It is sent to the GPU once. Overlays that show it keep it, so it may be destroyed at any time. */
typedef struct sconce_overlay_image sconce_overlay_image;

/* 8-bit RGBA, rows from the top. */
sconce_status sconce_overlay_image_create(int32_t width, int32_t height, const uint8_t* rgba,
                                          sconce_overlay_image** image);
void sconce_overlay_image_destroy(sconce_overlay_image* image);

typedef struct sconce_overlay_vertex {
  sconce_vec2 position, uv;
  uint8_t color[4]; /* Red, green, blue and alpha. It multiplies the image. */
} sconce_overlay_vertex;

/* Three indices to a triangle. A null image is white. Nothing is drawn outside `clip`, which may be null. */
sconce_status sconce_overlay_triangles(sconce_overlay* overlay, const sconce_overlay_vertex* vertices,
                                       size_t vertex_count, const uint32_t* indices, size_t index_count,
                                       const sconce_overlay_image* image, const sconce_rect* clip);

/* As sconce_view_draw, with the overlay on top. With a camera of 0 it is drawn alone, on black, and the scene is not
 * touched. */
sconce_status sconce_view_draw_with_overlay(sconce_view* view, sconce_handle camera, const sconce_overlay* overlay);

SCONCE_END_C
/* NOLINTEND(modernize-use-using) */

#endif
