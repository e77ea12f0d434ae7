/* Scenes, what all their objects have in common, the hierarchy, and cameras. */
#ifndef SCONCE_C_SCENE_H
#define SCONCE_C_SCENE_H

#include <sconce/c/core.h>

/* NOLINTBEGIN(modernize-use-using) */
SCONCE_BEGIN_C

/* Scenes */

/* Everything that is drawn. It needs no GPU. */
typedef struct sconce_scene sconce_scene;

/* An object in a scene; 0 is none. Nodes, instances, lights, cameras and placements all have a place. */
typedef uint64_t sconce_handle;

sconce_status sconce_scene_create(sconce_scene** scene);
/* Null is allowed, here and for the other objects. */
void sconce_scene_destroy(sconce_scene* scene);
/* Moves time on, for clips, fades, pulses and flicker. */
sconce_status sconce_scene_advance(sconce_scene* scene, double seconds);
/* Seconds: the sum of all advances. */
sconce_status sconce_scene_get_time(sconce_scene* scene, double* seconds);
/* Lux. A light with no range of its own reaches as far as it is brighter than this. */
sconce_status sconce_scene_get_light_cutoff(sconce_scene* scene, float* lux);
sconce_status sconce_scene_set_light_cutoff(sconce_scene* scene, float lux);
/* How many threads pose models, the caller's included. */
sconce_status sconce_scene_set_animation_threads(sconce_scene* scene, int32_t count);
/* For posing, and all else that the scene's calls share out. Null: Sconce's own threads. */
sconce_status sconce_scene_set_jobs(sconce_scene* scene, sconce_job_function jobs, void* user);

/* How much a scene holds, whether hidden or not. */
typedef struct sconce_scene_counts {
  size_t size;
  size_t meshes, materials, textures, nodes, instances, lights, cameras;
  uint64_t triangles;
} sconce_scene_counts;
void sconce_scene_counts_defaults(sconce_scene_counts* counts, size_t size);

sconce_status sconce_scene_get_counts(sconce_scene* scene, sconce_scene_counts* counts);

/* Any object */

enum {
  SCONCE_KIND_NONE = 0,
  SCONCE_KIND_NODE = 1,
  SCONCE_KIND_INSTANCE = 2,
  SCONCE_KIND_LIGHT = 3,
  SCONCE_KIND_CAMERA = 4,
  SCONCE_KIND_PLACEMENT = 5,
  SCONCE_KIND_MODEL = 6,
  SCONCE_KIND_MESH = 7,
  SCONCE_KIND_MATERIAL = 8,
  SCONCE_KIND_TEXTURE = 9,
  SCONCE_KIND_EFFECT = 10,
  SCONCE_KIND_PLAYBACK = 11,
  SCONCE_KIND_FOG_VOLUME = 12,
  SCONCE_KIND_DECAL = 13,
  SCONCE_KIND_EMITTER = 14
};

/* A SCONCE_KIND_ value, which is SCONCE_KIND_NONE if the object is not there. */
int32_t sconce_kind_of(sconce_scene* scene, sconce_handle object);
/* 1 if the handle's object is there, else 0. */
int sconce_is_valid(sconce_scene* scene, sconce_handle object);
/* Removes any object; a model is unloaded, and a playback stopped. What is in use is refused. */
sconce_status sconce_remove(sconce_scene* scene, sconce_handle object);

/* A number of the program's own, such as an entity's id or a pointer. It is 0 at first. A playback has none. */
sconce_status sconce_get_user_data(sconce_scene* scene, sconce_handle object, uint64_t* value);
sconce_status sconce_set_user_data(sconce_scene* scene, sconce_handle object, uint64_t value);

/* Of whatever has a place, a mesh or a material. Only the first can be renamed. */
sconce_status sconce_get_name(sconce_scene* scene, sconce_handle object, const char** name);
sconce_status sconce_set_name(sconce_scene* scene, sconce_handle object, const char* name);

/* The first with that name, or 0. For a camera, a null name gives the first of all. */
sconce_status sconce_find_light(sconce_scene* scene, const char* name, sconce_handle* light);
sconce_status sconce_find_camera(sconce_scene* scene, const char* name, sconce_handle* camera);
sconce_status sconce_find_node(sconce_scene* scene, const char* name, sconce_handle* node);

/* These list what a placement's file brought, what stands on a node, or with an owner of 0 all of the scene's. */
sconce_status sconce_list_instances(sconce_scene* scene, sconce_handle owner, sconce_handle* instances, size_t capacity,
                                    size_t* count);
sconce_status sconce_list_lights(sconce_scene* scene, sconce_handle owner, sconce_handle* lights, size_t capacity,
                                 size_t* count);
/* Of a placement, or with 0 of the scene. */
sconce_status sconce_list_cameras(sconce_scene* scene, sconce_handle owner, sconce_handle* cameras, size_t capacity,
                                  size_t* count);
/* All of a placement's nodes, or a node's children. */
sconce_status sconce_list_nodes(sconce_scene* scene, sconce_handle owner, sconce_handle* nodes, size_t capacity,
                                size_t* count);

/* The box around the visible instances of a placement, or with 0 of the whole scene, in world space.
 * It takes an instance too, or a mesh, whose box is in its own space. */
sconce_status sconce_get_bounds(sconce_scene* scene, sconce_handle placement, sconce_vec3* min, sconce_vec3* max);

/* Places */

/* An empty place, to attach things to. */
sconce_status sconce_node_add(sconce_scene* scene, const sconce_transform* transform, sconce_handle* node);
/* These are relative to the parent. Matrices have 16 elements, column by column. */
sconce_status sconce_set_transform(sconce_scene* scene, sconce_handle object, const sconce_transform* transform);
sconce_status sconce_set_position(sconce_scene* scene, sconce_handle object, sconce_vec3 position);
sconce_status sconce_set_rotation(sconce_scene* scene, sconce_handle object, sconce_quat rotation);
sconce_status sconce_set_matrix(sconce_scene* scene, sconce_handle object, const float* matrix);
sconce_status sconce_get_transform(sconce_scene* scene, sconce_handle object, sconce_transform* transform);
/* From its own space to the world, in the current pose. */
sconce_status sconce_get_world_matrix(sconce_scene* scene, sconce_handle object, float* matrix);
sconce_status sconce_get_world_position(sconce_scene* scene, sconce_handle object, sconce_vec3* position);
/* With a parent of 0, it is detached where it stands. */
sconce_status sconce_attach(sconce_scene* scene, sconce_handle object, sconce_handle parent);
/* Likewise, but it stays where it is in the world. */
sconce_status sconce_attach_in_place(sconce_scene* scene, sconce_handle object, sconce_handle parent);
/* The node that it stands on, and that node's parent or 0. */
sconce_status sconce_get_node(sconce_scene* scene, sconce_handle object, sconce_handle* node);
sconce_status sconce_get_parent(sconce_scene* scene, sconce_handle object, sconce_handle* parent);
/* The placement that it is part of, or else the nearest that it is attached to, or 0. */
sconce_status sconce_get_placement(sconce_scene* scene, sconce_handle object, sconce_handle* placement);
/* The glTF `extras` of its node as JSON text, which is empty if there are none. */
sconce_status sconce_get_extras(sconce_scene* scene, sconce_handle object, const char** json);
/* For a node, an instance or a placement; a light is switched on or off. */
sconce_status sconce_set_visible(sconce_scene* scene, sconce_handle object, int visible);
sconce_status sconce_get_visible(sconce_scene* scene, sconce_handle object, int* visible);
/* For a light, an instance or a placement. */
sconce_status sconce_set_casts_shadow(sconce_scene* scene, sconce_handle object, int casts_shadow);
/* For a light or an instance. */
sconce_status sconce_get_casts_shadow(sconce_scene* scene, sconce_handle object, int* casts_shadow);

/* Cameras */

typedef struct sconce_lens {
  size_t size;
  int32_t orthographic;
  float vertical_fov;          /* Radians, if perspective. */
  float height;                /* Metres, if orthographic. */
  float near_plane, far_plane; /* Metres. A perspective far plane may be infinite. */
} sconce_lens;
void sconce_lens_defaults(sconce_lens* lens, size_t size);

/* `lens` may be null. */
sconce_status sconce_camera_add(sconce_scene* scene, const sconce_transform* transform, const sconce_lens* lens,
                                sconce_handle* camera);
sconce_status sconce_camera_set_lens(sconce_scene* scene, sconce_handle camera, const sconce_lens* lens);
sconce_status sconce_camera_get_lens(sconce_scene* scene, sconce_handle camera, sconce_lens* lens);
/* The ray in world space through a point of a picture of that size, in pixels from its top left corner. */
sconce_status sconce_camera_ray_through(sconce_scene* scene, sconce_handle camera, sconce_vec2 pixel, int32_t width,
                                        int32_t height, sconce_ray* ray);

SCONCE_END_C
/* NOLINTEND(modernize-use-using) */

#endif
