#include "capi/objects.hpp"

using namespace sconce;
using namespace sconce::capi;

namespace {

template <class Query>
sconce_status listFound(sconce_scene* scene, sconce_handle* to, size_t capacity, size_t* count, Query query) noexcept {
  return withScene(scene, [&](Scene& s) {
    const Found found = query(s);
    std::vector<Object> all(found.instances.begin(), found.instances.end());
    all.insert(all.end(), found.lights.begin(), found.lights.end());
    scene->objects->list(all, to, capacity, count);
  });
}

}  // namespace

sconce_status sconce_raycast(sconce_scene* scene, sconce_vec3 origin, sconce_vec3 direction, float max_distance,
                             sconce_handle* instance, float* distance) {
  return produce(scene, instance, [&](Scene& s, Numbering&) {
    const RayHit hit = s.raycast({fromC(origin), fromC(direction)}, max_distance).value_or(RayHit{});
    *required(distance, "the pointer for the distance") = hit.distance;
    return hit.instance;
  });
}

void sconce_ray_hit_defaults(sconce_ray_hit* hit, size_t size) { writeSized(hit, size, {}); }

sconce_status sconce_raycast_hit(sconce_scene* scene, sconce_ray ray, float max_distance, sconce_ray_hit* hit) {
  return withScene(scene, [&](Scene& s) {
    const std::optional<RayHit> met = s.raycast(fromC(ray), max_distance);
    if (!met) return writeOut(hit, {});
    writeOut(hit, {0, scene->objects->numberOf(met->instance), scene->objects->numberOf(met->instance.placement()),
                   met->distance, toC(met->position), toC(met->normal)});
  });
}

sconce_status sconce_query_box(sconce_scene* scene, sconce_box box, sconce_handle* found, size_t capacity,
                               size_t* count) {
  return listFound(scene, found, capacity, count, [&](Scene& s) { return s.query(fromC(box)); });
}

sconce_status sconce_query_sphere(sconce_scene* scene, sconce_sphere sphere, sconce_handle* found, size_t capacity,
                                  size_t* count) {
  return listFound(scene, found, capacity, count, [&](Scene& s) { return s.query(fromC(sphere)); });
}

sconce_status sconce_query_ray(sconce_scene* scene, sconce_ray ray, float max_distance, sconce_handle* found,
                               size_t capacity, size_t* count) {
  return listFound(scene, found, capacity, count, [&](Scene& s) { return s.query(fromC(ray), max_distance); });
}

sconce_status sconce_query_camera(sconce_scene* scene, sconce_handle camera, float aspect, sconce_handle* found,
                                  size_t capacity, size_t* count) {
  return listFound(scene, found, capacity, count,
                   [&](Scene& s) { return s.query(scene->objects->get<Camera>(camera), aspect); });
}

sconce_status sconce_query_planes(sconce_scene* scene, const float* planes, size_t plane_count, sconce_handle* found,
                                  size_t capacity, size_t* count) {
  return listFound(scene, found, capacity, count,
                   [&](Scene& s) { return s.query(copiedArray<Vec4>(planes, plane_count, "the array of planes")); });
}
