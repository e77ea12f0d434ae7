/* What is along a ray, or in a part of a scene. All is in world space, and in the current pose. */
#ifndef SCONCE_C_QUERIES_H
#define SCONCE_C_QUERIES_H

#include <sconce/c/scene.h>

/* NOLINTBEGIN(modernize-use-using) */
SCONCE_BEGIN_C

/* The nearest visible triangle within `max_distance` metres; `instance` is 0 if there is none. */
sconce_status sconce_raycast(sconce_scene* scene, sconce_vec3 origin, sconce_vec3 direction, float max_distance,
                             sconce_handle* instance, float* distance);

/* Where a ray first meets a triangle. All of it is 0 if it meets none. */
typedef struct sconce_ray_hit {
  size_t size;
  sconce_handle instance;
  sconce_handle placement; /* As sconce_get_placement gives it for the instance. */
  float distance;          /* Metres. */
  sconce_vec3 position;
  sconce_vec3 normal; /* The triangle's, on the side that the ray came from. */
} sconce_ray_hit;
void sconce_ray_hit_defaults(sconce_ray_hit* hit, size_t size);

/* As sconce_raycast, and it tells more. `max_distance` may be infinite. */
sconce_status sconce_raycast_hit(sconce_scene* scene, sconce_ray ray, float max_distance, sconce_ray_hit* hit);

/* These list the visible instances whose bounds they touch, and then the shining lights whose range they touch:
 * sconce_kind_of tells which is which. */
sconce_status sconce_query_box(sconce_scene* scene, sconce_box box, sconce_handle* found, size_t capacity,
                               size_t* count);
sconce_status sconce_query_sphere(sconce_scene* scene, sconce_sphere sphere, sconce_handle* found, size_t capacity,
                                  size_t* count);
sconce_status sconce_query_ray(sconce_scene* scene, sconce_ray ray, float max_distance, sconce_handle* found,
                               size_t capacity, size_t* count);
/* In a camera's frustum, for a picture of that width / height. */
sconce_status sconce_query_camera(sconce_scene* scene, sconce_handle camera, float aspect, sconce_handle* found,
                                  size_t capacity, size_t* count);
/* Inside six planes at most, of 4 numbers each, which keep the points where ax + by + cz + d >= 0. */
sconce_status sconce_query_planes(sconce_scene* scene, const float* planes, size_t plane_count, sconce_handle* found,
                                  size_t capacity, size_t* count);

SCONCE_END_C
/* NOLINTEND(modernize-use-using) */

#endif
