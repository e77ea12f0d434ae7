#include "capi/drawing.hpp"

using namespace sconce;
using namespace sconce::capi;

struct sconce_overlay {
  Overlay overlay;
};

struct sconce_overlay_image {
  std::shared_ptr<const Image> image;
};

namespace {

Rect rectOf(const sconce_rect& rect) { return {fromC(rect.min), fromC(rect.max)}; }

template <class Use>
sconce_status withOverlay(sconce_overlay* overlay, Use use) noexcept {
  return attempt([&] { use(required(overlay, "the overlay")->overlay); });
}

}  // namespace

sconce_status sconce_overlay_create(sconce_overlay** overlay) {
  return create(overlay, [] { return sconce_overlay(); });
}

void sconce_overlay_destroy(sconce_overlay* overlay) { delete overlay; }

sconce_status sconce_overlay_clear(sconce_overlay* overlay) {
  return withOverlay(overlay, [](Overlay& o) { o.clear(); });
}

sconce_status sconce_overlay_rectangle(sconce_overlay* overlay, sconce_rect rect, uint32_t color) {
  return withOverlay(overlay, [&](Overlay& o) { o.rectangle(rectOf(rect), rgbaOf(color)); });
}

void sconce_text_style_defaults(sconce_text_style* style, size_t size) {
  writeSized(style, size, {0, 0xFFFFFFFF, TextStyle().size});
}

sconce_status sconce_overlay_text(sconce_overlay* overlay, sconce_vec2 position, const char* text,
                                  const sconce_text_style* style) {
  return withOverlay(overlay, [&](Overlay& o) {
    const sconce_text_style s = readSized(style, sconce_text_style_defaults);
    o.text(fromC(position), required(text, "the text"), {rgbaOf(s.color), s.line_height, fromC(s.anchor)});
  });
}

sconce_status sconce_overlay_image_create(int32_t width, int32_t height, const uint8_t* rgba,
                                          sconce_overlay_image** image) {
  return create(image, [&] { return sconce_overlay_image{std::make_shared<Image>(imageOf(width, height, rgba))}; });
}

void sconce_overlay_image_destroy(sconce_overlay_image* image) { delete image; }

sconce_status sconce_overlay_triangles(sconce_overlay* overlay, const sconce_overlay_vertex* vertices,
                                       size_t vertex_count, const uint32_t* indices, size_t index_count,
                                       const sconce_overlay_image* image, const sconce_rect* clip) {
  static_assert(sizeof(OverlayVertex) == sizeof(sconce_overlay_vertex));
  return withOverlay(overlay, [&](Overlay& o) {
    o.triangles(copiedArray<OverlayVertex>(vertices, vertex_count, "the array of vertices"),
                arrayOf(indices, index_count, "the array of indices"), image != nullptr ? image->image : nullptr,
                clip != nullptr ? std::optional(rectOf(*clip)) : std::nullopt);
  });
}

sconce_status sconce_view_draw_with_overlay(sconce_view* view, sconce_handle camera, const sconce_overlay* overlay) {
  return withView(view, [&](View& v) {
    const Overlay& shapes = required(overlay, "the overlay")->overlay;
    camera == 0 ? v.draw(shapes) : v.draw(view->objects->get<Camera>(camera), shapes);
  });
}
