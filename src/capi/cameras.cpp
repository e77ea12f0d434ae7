#include "capi/objects.hpp"

using namespace sconce;
using namespace sconce::capi;

namespace {

sconce_lens lensToC(const Lens& lens) {
  return {
      0, lens.projection == Projection::kOrthographic, lens.verticalFov, lens.height, lens.nearPlane, lens.farPlane};
}

}  // namespace

Lens capi::lensOf(const sconce_lens* given) {
  const sconce_lens lens = readSized(given, sconce_lens_defaults);
  return {lens.orthographic != 0 ? Projection::kOrthographic : Projection::kPerspective, lens.vertical_fov, lens.height,
          lens.near_plane, lens.far_plane};
}

void sconce_lens_defaults(sconce_lens* lens, size_t size) { writeSized(lens, size, lensToC({})); }

sconce_status sconce_camera_add(sconce_scene* scene, const sconce_transform* transform, const sconce_lens* lens,
                                sconce_handle* camera) {
  return produce(scene, camera, [&](Scene& s, Numbering&) { return s.addCamera(fromC(transform), lensOf(lens)); });
}

sconce_status sconce_camera_set_lens(sconce_scene* scene, sconce_handle camera, const sconce_lens* lens) {
  return withObject(scene, camera, [&](const Camera& handle) { handle.setLens(lensOf(lens)); });
}

sconce_status sconce_camera_get_lens(sconce_scene* scene, sconce_handle camera, sconce_lens* lens) {
  return withObject(scene, camera, [&](const Camera& handle) { writeOut(lens, lensToC(handle.lens())); });
}

sconce_status sconce_camera_ray_through(sconce_scene* scene, sconce_handle camera, sconce_vec2 pixel, int32_t width,
                                        int32_t height, sconce_ray* ray) {
  return withObject(scene, camera, [&](const Camera& handle) {
    out(ray) = std::bit_cast<sconce_ray>(handle.rayThrough(fromC(pixel), {width, height}));
  });
}
