// Scenes, places, loading and cameras.

#include "capi/objects.hpp"

using namespace sconce;
using namespace sconce::capi;

namespace {

Lens lensOf(const sconce_lens* given) {
  const sconce_lens lens = readSized(given, sconce_lens_defaults);
  return {lens.orthographic != 0 ? Projection::kOrthographic : Projection::kPerspective, lens.vertical_fov, lens.height,
          lens.near_plane, lens.far_plane};
}

std::optional<Axis> axisOf(int32_t axis) {
  if (axis < SCONCE_AXIS_USUAL || axis > SCONCE_AXIS_MINUS_Z)
    reject("an axis must be a SCONCE_AXIS_ value, not " + std::to_string(axis));
  return axis == SCONCE_AXIS_USUAL ? std::nullopt : std::optional(Axis{axis - SCONCE_AXIS_PLUS_X});
}

FixUp fixUpOf(const sconce_load_options& o) {
  return {axisOf(o.up),  axisOf(o.forward), o.scale, o.height == 0 ? std::nullopt : std::optional(o.height),
          o.ground != 0, o.center != 0};
}

}  // namespace

sconce_status sconce_look_at(sconce_vec3 eye, sconce_vec3 target, sconce_transform* transform) {
  return attempt([&] { *required(transform, "the transform") = toC(lookAt(fromC(eye), fromC(target))); });
}

sconce_status sconce_scene_create(sconce_scene** scene) {
  return attempt([&] {
    *required(scene, "the pointer for the scene") = nullptr;
    *scene = std::make_unique<sconce_scene>().release();
  });
}

void sconce_scene_destroy(sconce_scene* scene) { delete scene; }

sconce_status sconce_scene_advance(sconce_scene* scene, double seconds) {
  return attempt([&] { required(scene, "the scene")->scene.advance(seconds); });
}

int sconce_is_valid(sconce_scene* scene, sconce_handle object) {
  return scene != nullptr && scene->objects->find(object) != nullptr ? 1 : 0;
}

sconce_status sconce_remove(sconce_scene* scene, sconce_handle object) {
  return withObject(scene, object, []<class Kind>(const Kind& handle) {
    if constexpr (OneOf<Kind, Model>) {
      handle.unload();
    } else if constexpr (OneOf<Kind, Playback>) {
      handle.stop();
    } else {
      handle.remove();
    }
  });
}

sconce_status sconce_find_light(sconce_scene* scene, const char* name, sconce_handle* light) {
  return produce(scene, light, [&](Scene& s, Numbering&) { return s.findLight(required(name, "the name")); });
}

sconce_status sconce_find_camera(sconce_scene* scene, const char* name, sconce_handle* camera) {
  return produce(scene, camera, [&](Scene& s, Numbering&) {
    if (name != nullptr) return s.findCamera(name);
    return s.counts().cameras == 0 ? Camera() : s.cameras().front();
  });
}

sconce_status sconce_find_node(sconce_scene* scene, const char* name, sconce_handle* node) {
  return produce(scene, node, [&](Scene& s, Numbering&) { return s.findNode(required(name, "the name")); });
}

sconce_status sconce_get_bounds(sconce_scene* scene, sconce_handle placement, sconce_vec3* min, sconce_vec3* max) {
  return attempt([&] {
    required(scene, "the scene");
    required(max, "the pointer for the max");
    const Box box = placement == 0 ? scene->scene.bounds() : scene->objects->get<Placement>(placement).bounds();
    *required(min, "the pointer for the min") = toC(box.min);
    *max = toC(box.max);
  });
}

sconce_status sconce_raycast(sconce_scene* scene, sconce_vec3 origin, sconce_vec3 direction, float max_distance,
                             sconce_handle* instance, float* distance) {
  return produce(scene, instance, [&](Scene& s, Numbering&) {
    const RayHit hit = s.raycast({fromC(origin), fromC(direction)}, max_distance).value_or(RayHit{});
    *required(distance, "the pointer for the distance") = hit.distance;
    return hit.instance;
  });
}

sconce_status sconce_node_add(sconce_scene* scene, const sconce_transform* transform, sconce_handle* node) {
  return produce(scene, node, [&](Scene& s, Numbering&) { return s.addNode(fromC(transform)); });
}

sconce_status sconce_set_transform(sconce_scene* scene, sconce_handle object, const sconce_transform* transform) {
  return withObject(scene, object, [&](const Spatial& spatial) { spatial.setTransform(fromC(transform)); });
}

sconce_status sconce_set_matrix(sconce_scene* scene, sconce_handle object, const float* matrix) {
  return withObject(scene, object, [&](const Spatial& spatial) {
    Mat4 value;
    std::copy_n(required(matrix, "the matrix"), value.elements.size(), value.elements.begin());
    spatial.setMatrix(value);
  });
}

sconce_status sconce_get_transform(sconce_scene* scene, sconce_handle object, sconce_transform* transform) {
  return withObject(scene, object,
                    [&](const Spatial& spatial) { *required(transform, "the transform") = toC(spatial.transform()); });
}

sconce_status sconce_get_world_matrix(sconce_scene* scene, sconce_handle object, float* matrix) {
  return withObject(scene, object, [&](const Spatial& spatial) {
    std::copy_n(spatial.worldMatrix().elements.data(), 16, required(matrix, "the matrix"));
  });
}

sconce_status sconce_attach(sconce_scene* scene, sconce_handle object, sconce_handle parent) {
  return withObject(scene, object, [&](const Spatial& spatial) {
    parent == 0 ? spatial.detach() : spatial.attachTo(scene->objects->get<Spatial>(parent));
  });
}

sconce_status sconce_set_visible(sconce_scene* scene, sconce_handle object, int visible) {
  return withObject(scene, object, [&]<OneOf<Node, Instance, Placement, Light> Kind>(const Kind& handle) {
    if constexpr (OneOf<Kind, Light>) {
      handle.setEnabled(visible != 0);
    } else {
      handle.setVisible(visible != 0);
    }
  });
}

sconce_status sconce_set_casts_shadow(sconce_scene* scene, sconce_handle object, int casts_shadow) {
  return withObject(scene, object, [&](const OneOf<Instance, Placement, Light> auto& handle) {
    handle.setCastsShadow(casts_shadow != 0);
  });
}

void sconce_load_options_defaults(sconce_load_options* options, size_t size) {
  writeSized(options, size, {.scale = FixUp().scale});
}

sconce_status sconce_model_load(sconce_scene* scene, const char* path, const sconce_load_options* options,
                                sconce_handle* model) {
  return produce(scene, model, [&](Scene& s, Numbering&) {
    const sconce_load_options given = readSized(options, sconce_load_options_defaults);
    return s.load(
        required(path, "the path"),
        {.confineTo = fromC(given.confine_to), .log = logOf(given.log, given.log_user), .fixUp = fixUpOf(given)});
  });
}

sconce_status sconce_model_place(sconce_scene* scene, sconce_handle model, const sconce_transform* transform,
                                 sconce_handle* placement) {
  return produce(scene, placement,
                 [&](Scene&, Numbering& objects) { return objects.get<Model>(model).place(fromC(transform)); });
}

sconce_status sconce_placement_node(sconce_scene* scene, sconce_handle placement, const char* name,
                                    sconce_handle* node) {
  return produce(scene, node, [&](Scene&, Numbering& objects) {
    return objects.get<Placement>(placement).node(required(name, "the name"));
  });
}

void sconce_lens_defaults(sconce_lens* lens, size_t size) {
  const Lens usual;
  writeSized(lens, size, {0, 0, usual.verticalFov, usual.height, usual.nearPlane, usual.farPlane});
}

sconce_status sconce_camera_add(sconce_scene* scene, const sconce_transform* transform, const sconce_lens* lens,
                                sconce_handle* camera) {
  return produce(scene, camera, [&](Scene& s, Numbering&) { return s.addCamera(fromC(transform), lensOf(lens)); });
}

sconce_status sconce_camera_set_lens(sconce_scene* scene, sconce_handle camera, const sconce_lens* lens) {
  return withObject(scene, camera, [&](const Camera& handle) { handle.setLens(lensOf(lens)); });
}
