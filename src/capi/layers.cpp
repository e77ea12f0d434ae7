#include "capi/objects.hpp"

using namespace sconce;
using namespace sconce::capi;

static_assert(SCONCE_WORLD_LAYER == kWorldLayer && SCONCE_ALL_LAYERS == kAllLayers);

namespace {

sconce_foreground foregroundToC(const Foreground& f) { return {0, f.verticalFov, f.scale, f.ignored}; }

}  // namespace

sconce_status sconce_set_layer_mask(sconce_scene* scene, sconce_handle object, uint32_t layers) {
  return withObject(scene, object,
                    [&](const OneOf<Instance, Placement, Light> auto& handle) { handle.setLayers(layers); });
}

sconce_status sconce_get_layer_mask(sconce_scene* scene, sconce_handle object, uint32_t* layers) {
  return withObject(scene, object, [&](const OneOf<Instance, Light> auto& handle) { out(layers) = handle.layers(); });
}

sconce_status sconce_camera_set_layers(sconce_scene* scene, sconce_handle camera, sconce_camera_layers layers) {
  return withObject(scene, camera, [&](const Camera& c) { c.setLayers({layers.seen, layers.reflected}); });
}

sconce_status sconce_camera_get_layers(sconce_scene* scene, sconce_handle camera, sconce_camera_layers* layers) {
  return withObject(scene, camera, [&](const Camera& c) { out(layers) = {c.layers().seen, c.layers().reflected}; });
}

void sconce_foreground_defaults(sconce_foreground* foreground, size_t size) {
  writeSized(foreground, size, foregroundToC({}));
}

sconce_status sconce_camera_set_foreground(sconce_scene* scene, sconce_handle camera,
                                           const sconce_foreground* foreground, sconce_handle* node) {
  sconce_handle unwanted = 0;
  return follow<Camera>(scene, camera, node != nullptr ? node : &unwanted, [&](const Camera& c) {
    const sconce_foreground f = readSized(foreground, sconce_foreground_defaults);
    return c.setForeground({f.vertical_fov, f.scale, f.ignored});
  });
}

sconce_status sconce_camera_get_foreground(sconce_scene* scene, sconce_handle camera, sconce_foreground* foreground) {
  return withObject(scene, camera, [&](const Camera& c) { writeOut(foreground, foregroundToC(c.foreground())); });
}

sconce_status sconce_camera_get_foreground_node(sconce_scene* scene, sconce_handle camera, sconce_handle* node) {
  return follow<Camera>(scene, camera, node, &Camera::foregroundNode);
}
