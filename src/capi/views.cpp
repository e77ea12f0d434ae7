#include "capi/drawing.hpp"
#include "core/lower_case.hpp"

using namespace sconce;
using namespace sconce::capi;

namespace {

template <class T>
void copyOut(const std::vector<T>& values, T* to, std::size_t room) {
  if (room < values.size())
    reject("the array has room for " + std::to_string(room) + " of " + std::to_string(values.size()) + " elements");
  std::copy(values.begin(), values.end(), required(to, "the array"));
}

}  // namespace

sconce_status sconce_view_create(sconce_renderer* renderer, int32_t width, int32_t height, sconce_view** view) {
  return create(view, [&] {
    return sconce_view{View(required(renderer, "the renderer")->renderer, {width, height}), renderer->objects};
  });
}

void sconce_view_destroy(sconce_view* view) { delete view; }

sconce_status sconce_view_resize(sconce_view* view, int32_t width, int32_t height) {
  return withView(view, [&](View& v) { v.resize({width, height}); });
}

sconce_status sconce_view_get_size(sconce_view* view, int32_t* width, int32_t* height) {
  return withView(view, [&](View& v) {
    out(width) = v.size().width;
    out(height) = v.size().height;
  });
}

sconce_status sconce_view_set(sconce_view* view, const char* key, const char* value) {
  return withView(view, [&](View& v) { changeSetting(v, key, value); });
}

sconce_status sconce_view_get(sconce_view* view, const char* key, const char** value) {
  return withView(
      view, [&](View& v) { out(value) = (view->lastValue = v.settings().get(required(key, "the key"))).c_str(); });
}

sconce_status sconce_view_clear_settings(sconce_view* view) {
  return withView(view, [](View& v) { v.clearSettings(); });
}

sconce_status sconce_view_draw(sconce_view* view, sconce_handle camera) {
  return withView(view, [&](View& v) { v.draw(view->objects->get<Camera>(camera)); });
}

sconce_status sconce_view_cut(sconce_view* view) {
  return withView(view, [](View& v) { v.cut(); });
}
sconce_status sconce_view_wait(sconce_view* view) {
  return withView(view, [](View& v) { v.wait(); });
}

sconce_status sconce_view_get_jitter(sconce_view* view, sconce_vec2* jitter) {
  return withView(view, [&](View& v) { out(jitter) = toC(v.jitter()); });
}

sconce_status sconce_view_copy_to_texture(sconce_view* view, sconce_handle texture) {
  return withView(view, [&](View& v) { v.copyTo(view->objects->get<Texture>(texture)); });
}

sconce_status sconce_view_read_picture(sconce_view* view, uint8_t* rgba, size_t count) {
  return withView(view, [&](View& v) { copyOut(v.picture().rgba, rgba, count); });
}

sconce_status sconce_view_read_radiance(sconce_view* view, float* rgb, size_t count) {
  return withView(view, [&](View& v) { copyOut(v.radiance().rgb, rgb, count); });
}

sconce_status sconce_view_save(sconce_view* view, const char* path) {
  return withView(view, [&](View& v) {
    const std::filesystem::path file = pathOf(path, "the path");
    const std::string extension = lowerCase(platform::toUtf8(file.extension()));
    if (extension != ".png" && extension != ".exr" && extension != ".pfm")
      reject(std::string(path) + ": a view is saved as .png, .exr or .pfm");
    extension == ".png" ? saveImage(v.picture(), file) : saveImage(v.radiance(), file);
  });
}
