// Scenes, and what all their objects have in common.

#include <utility>

#include <sconce/c_interop.hpp>

#include "capi/objects.hpp"

using namespace sconce;
using namespace sconce::capi;

namespace {

/// Lists what `of` finds in the scene, for an owner of 0, or else in the owner.
template <class Of>
sconce_status listOwned(sconce_scene* scene, sconce_handle owner, sconce_handle* to, size_t capacity, size_t* count,
                        Of of) noexcept {
  const auto write = [&]<class Owner>(const Owner& found) -> decltype(void(of(found))) {
    scene->objects->list(of(found), to, capacity, count);
  };
  return owner == 0 ? withScene(scene, write) : withObject(scene, owner, write);
}

}  // namespace

sconce_status sconce_scene_create(sconce_scene** scene) {
  return attempt([&] {
    *required(scene, "the pointer for the scene") = nullptr;
    auto made = std::make_unique<Scene>();
    *scene = toC(*made);
    (*scene)->owned = std::move(made);
  });
}

void sconce_scene_destroy(sconce_scene* scene) {
  // The scene takes its C side with it.
  if (scene != nullptr) std::exchange(scene->owned, nullptr).reset();
}

sconce_status sconce_scene_advance(sconce_scene* scene, double seconds) {
  return withScene(scene, [&](Scene& s) { s.advance(seconds); });
}

sconce_status sconce_scene_get_time(sconce_scene* scene, double* seconds) {
  return withScene(scene, [&](Scene& s) { out(seconds) = s.time(); });
}

sconce_status sconce_scene_get_light_cutoff(sconce_scene* scene, float* lux) {
  return withScene(scene, [&](Scene& s) { out(lux) = s.lightCutoff(); });
}

sconce_status sconce_scene_set_light_cutoff(sconce_scene* scene, float lux) {
  return withScene(scene, [&](Scene& s) { s.setLightCutoff(lux); });
}

sconce_status sconce_scene_set_animation_threads(sconce_scene* scene, int32_t count) {
  return withScene(scene, [&](Scene& s) { s.setAnimationThreads(count); });
}

sconce_status sconce_scene_set_jobs(sconce_scene* scene, sconce_job_function jobs, void* user) {
  return withScene(scene, [&](Scene& s) { s.setJobs(jobsOf(jobs, user)); });
}

void sconce_scene_counts_defaults(sconce_scene_counts* counts, size_t size) { writeSized(counts, size, {}); }

sconce_status sconce_scene_get_counts(sconce_scene* scene, sconce_scene_counts* counts) {
  return withScene(scene, [&](Scene& s) {
    const SceneCounts c = s.counts();
    writeOut(counts, {0, c.meshes, c.materials, c.textures, c.nodes, c.instances, c.lights, c.cameras, c.triangles});
  });
}

int32_t sconce_kind_of(sconce_scene* scene, sconce_handle object) {
  const Object* found = scene == nullptr ? nullptr : scene->objects->find(object);
  return found == nullptr ? SCONCE_KIND_NONE : SCONCE_KIND_NODE + static_cast<int32_t>(found->index());
}

int sconce_is_valid(sconce_scene* scene, sconce_handle object) {
  return sconce_kind_of(scene, object) != SCONCE_KIND_NONE ? 1 : 0;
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

sconce_status sconce_get_user_data(sconce_scene* scene, sconce_handle object, uint64_t* value) {
  return withObject(scene, object, [&](const Handle& handle) { out(value) = handle.userData(); });
}

sconce_status sconce_set_user_data(sconce_scene* scene, sconce_handle object, uint64_t value) {
  return withObject(scene, object, [&](const Handle& handle) { handle.setUserData(value); });
}

sconce_status sconce_get_name(sconce_scene* scene, sconce_handle object, const char** name) {
  return withObject(scene, object, [&](const auto& handle) -> decltype(void(handle.name())) {
    out(name) = scene->keep(handle.name());
  });
}

sconce_status sconce_set_name(sconce_scene* scene, sconce_handle object, const char* name) {
  return withObject(scene, object, [&](const Spatial& spatial) { spatial.setName(fromC(name)); });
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

sconce_status sconce_list_instances(sconce_scene* scene, sconce_handle owner, sconce_handle* instances, size_t capacity,
                                    size_t* count) {
  return listOwned(scene, owner, instances, capacity, count,
                   [](const OneOf<Scene, Placement, Node> auto& found) { return found.instances(); });
}

sconce_status sconce_list_lights(sconce_scene* scene, sconce_handle owner, sconce_handle* lights, size_t capacity,
                                 size_t* count) {
  return listOwned(scene, owner, lights, capacity, count, []<OneOf<Scene, Placement, Node> Kind>(const Kind& found) {
    if constexpr (OneOf<Kind, Node>) {
      return std::vector(found.light().valid() ? 1 : 0, found.light());
    } else {
      return found.lights();
    }
  });
}

sconce_status sconce_list_cameras(sconce_scene* scene, sconce_handle owner, sconce_handle* cameras, size_t capacity,
                                  size_t* count) {
  return listOwned(scene, owner, cameras, capacity, count,
                   [](const OneOf<Scene, Placement> auto& found) { return found.cameras(); });
}

sconce_status sconce_list_nodes(sconce_scene* scene, sconce_handle owner, sconce_handle* nodes, size_t capacity,
                                size_t* count) {
  return withObject(scene, owner, [&]<OneOf<Placement, Node> Kind>(const Kind& found) {
    if constexpr (OneOf<Kind, Node>) {
      scene->objects->list(found.children(), nodes, capacity, count);
    } else {
      scene->objects->list(found.nodes(), nodes, capacity, count);
    }
  });
}

sconce_status sconce_get_bounds(sconce_scene* scene, sconce_handle placement, sconce_vec3* min, sconce_vec3* max) {
  const auto write = [&](const OneOf<Scene, Placement, Instance, Mesh> auto& found) {
    required(max, "the pointer for the max");
    const Box box = found.bounds();
    *required(min, "the pointer for the min") = toC(box.min);
    *max = toC(box.max);
  };
  return placement == 0 ? withScene(scene, write) : withObject(scene, placement, write);
}
