/* Sconce's C API, in C99. It mirrors the C++ headers, which say more of each call. Space is glTF's: right-handed,
 * +Y up, metres and radians; cameras and lights point along their local -Z. Text is UTF-8.
 *
 * Errors     A call that can fail returns a status, and sconce_last_error tells the cause. It then has changed
 *            nothing. No exception leaves the library.
 * Ownership  Destroy each scene, renderer, view and presenter that you create, in any order. Objects in a scene are
 *            plain numbers that need no release; one whose object is gone gives SCONCE_STALE_HANDLE.
 * Threads    Use a scene with its renderers and views from one thread at a time. Any thread may make the
 *            sconce_debug_ calls, and different scenes share nothing.
 * Structs    Those that start with `size` may grow. Fill one with SCONCE_DEFAULTS, then set what you need.
 *            A null pointer to one stands for the defaults. Text and arrays are copied.
 *
 *     sconce_light_desc lamp;
 *     SCONCE_DEFAULTS(light_desc, &lamp);
 *     lamp.intensity = 50;
 */
#ifndef SCONCE_SCONCE_H
#define SCONCE_SCONCE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

/* NOLINTBEGIN(modernize-use-using) */

/* Errors and version */

typedef enum sconce_status {
  SCONCE_OK = 0,
  SCONCE_INVALID_ARGUMENT = 1, /* A null pointer, a value out of range or not finite, or an unknown name. */
  SCONCE_STALE_HANDLE = 2,     /* The handle is 0, of another kind or scene, or its object is gone. */
  SCONCE_BAD_FILE = 3,         /* A file is missing, malformed, unsupported or cannot be written. */
  SCONCE_NO_DEVICE = 4,        /* No Vulkan device has what Sconce needs. */
  SCONCE_OUT_OF_MEMORY = 5,    /* On the host or on the device. */
  SCONCE_DEVICE_FAULT = 6,     /* Make a new renderer. */
  SCONCE_INTERNAL_ERROR = 7    /* A fault of Sconce, or an exception from a callback. */
} sconce_status;

/* One line on this thread's last failed call. It holds until the next one fails. */
const char* sconce_last_error(void);
/* Of the library that is running, such as "0.1.0". */
const char* sconce_version(void);

/* Hears warnings and errors that no call can return. Where it is null, they go to standard error. `user`
 * must stay valid as long as the renderer or effect that it was given to. */
typedef void (*sconce_log_function)(void* user, int is_error, const char* line);

/* Sets every field of a sconce_<type>, and its size. */
#define SCONCE_DEFAULTS(type, pointer) sconce_##type##_defaults(pointer, sizeof(sconce_##type))

/* Values */

/* A point or a direction. */
typedef struct sconce_vec3 {
  float x, y, z;
} sconce_vec3;

/* Linear, with Rec. 709 primaries. */
typedef struct sconce_color {
  float r, g, b;
} sconce_color;

/* A unit quaternion. */
typedef struct sconce_quat {
  float x, y, z, w;
} sconce_quat;

/* Scales, then rotates, then moves. A null pointer to one stands for the identity. */
typedef struct sconce_transform {
  sconce_vec3 position;
  sconce_quat rotation;
  sconce_vec3 scale;
} sconce_transform;

/* Stands at `eye` and faces `target`, with +Y up. */
sconce_status sconce_look_at(sconce_vec3 eye, sconce_vec3 target, sconce_transform* transform);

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

/* 1 if the handle's object is there, else 0. */
int sconce_is_valid(sconce_scene* scene, sconce_handle object);
/* Removes any object; a model is unloaded, and a playback stopped. What is in use is refused. */
sconce_status sconce_remove(sconce_scene* scene, sconce_handle object);

/* The first with that name, or 0. For a camera, a null name gives the first of all. */
sconce_status sconce_find_light(sconce_scene* scene, const char* name, sconce_handle* light);
sconce_status sconce_find_camera(sconce_scene* scene, const char* name, sconce_handle* camera);
sconce_status sconce_find_node(sconce_scene* scene, const char* name, sconce_handle* node);

/* The box around the visible instances of a placement, or with 0 of the whole scene, in world space. */
sconce_status sconce_get_bounds(sconce_scene* scene, sconce_handle placement, sconce_vec3* min, sconce_vec3* max);

/* The nearest visible triangle within `max_distance` metres; `instance` is 0 if there is none. */
sconce_status sconce_raycast(sconce_scene* scene, sconce_vec3 origin, sconce_vec3 direction, float max_distance,
                             sconce_handle* instance, float* distance);

/* Places */

/* An empty place, to attach things to. */
sconce_status sconce_node_add(sconce_scene* scene, const sconce_transform* transform, sconce_handle* node);
/* These are relative to the parent. Matrices have 16 elements, column by column. */
sconce_status sconce_set_transform(sconce_scene* scene, sconce_handle object, const sconce_transform* transform);
sconce_status sconce_set_matrix(sconce_scene* scene, sconce_handle object, const float* matrix);
sconce_status sconce_get_transform(sconce_scene* scene, sconce_handle object, sconce_transform* transform);
/* From its own space to the world, in the current pose. */
sconce_status sconce_get_world_matrix(sconce_scene* scene, sconce_handle object, float* matrix);
/* With a parent of 0, it is detached where it stands. */
sconce_status sconce_attach(sconce_scene* scene, sconce_handle object, sconce_handle parent);
/* For a node, an instance or a placement; a light is switched on or off. */
sconce_status sconce_set_visible(sconce_scene* scene, sconce_handle object, int visible);
/* For a light, an instance or a placement. */
sconce_status sconce_set_casts_shadow(sconce_scene* scene, sconce_handle object, int casts_shadow);

/* Loading */

enum {
  SCONCE_AXIS_USUAL = 0,
  SCONCE_AXIS_PLUS_X = 1,
  SCONCE_AXIS_MINUS_X = 2,
  SCONCE_AXIS_PLUS_Y = 3,
  SCONCE_AXIS_MINUS_Y = 4,
  SCONCE_AXIS_PLUS_Z = 5,
  SCONCE_AXIS_MINUS_Z = 6
};

typedef struct sconce_load_options {
  size_t size;
  const char* confine_to; /* If not null, no file outside this folder is read. */
  sconce_log_function log;
  void* log_user;
  int32_t up, forward; /* Where the model's top and front point in the file. They become +Y and +Z. */
  float scale;         /* 0.01 for a file in centimetres. */
  float height;        /* Metres, in place of a scale, unless it is 0. */
  int32_t ground;      /* Puts its lowest point at y = 0. */
  int32_t center;      /* Puts its middle at x = z = 0. */
} sconce_load_options;
void sconce_load_options_defaults(sconce_load_options* options, size_t size);

/* Reads a .gltf or .glb file. `options` may be null. */
sconce_status sconce_model_load(sconce_scene* scene, const char* path, const sconce_load_options* options,
                                sconce_handle* model);
/* Shows a copy of it. */
sconce_status sconce_model_place(sconce_scene* scene, sconce_handle model, const sconce_transform* transform,
                                 sconce_handle* placement);
/* A node or joint of that copy, by name. */
sconce_status sconce_placement_node(sconce_scene* scene, sconce_handle placement, const char* name,
                                    sconce_handle* node);

/* Meshes, materials and instances */

/* Triangles, anticlockwise from the front. The arrays are copied, and all but `positions` may be null. */
typedef struct sconce_mesh_desc {
  size_t size;
  size_t vertex_count;
  const float* positions; /* 3 to a vertex. */
  const float* normals;   /* 3 to a vertex. */
  const float* uvs;       /* 2 to a vertex. */
  const float* colors;    /* 4 to a vertex, linear. */
  size_t index_count;
  const uint32_t* indices;
} sconce_mesh_desc;
void sconce_mesh_desc_defaults(sconce_mesh_desc* desc, size_t size);

enum { SCONCE_ALPHA_OPAQUE = 0, SCONCE_ALPHA_MASK = 1, SCONCE_ALPHA_BLEND = 2, SCONCE_ALPHA_ADDITIVE = 3 };

/* glTF's metallic-roughness material. */
typedef struct sconce_surface {
  size_t size;
  sconce_color base_color;
  float alpha, metallic, roughness; /* From 0 to 1. */
  sconce_color emissive;            /* Nits. */
  int32_t alpha_mode;               /* A SCONCE_ALPHA_ value. */
  float alpha_cutoff;
  int32_t double_sided, unlit;
  float ior;
  float transmission; /* Above 0 it is glass. */
  float thickness;    /* In the mesh's units. */
  float refraction_strength;
  sconce_color attenuation_color;
  float attenuation_distance; /* Metres. */
} sconce_surface;
void sconce_surface_defaults(sconce_surface* surface, size_t size);

enum {
  SCONCE_TEXTURE_BASE_COLOR = 0,
  SCONCE_TEXTURE_METALLIC_ROUGHNESS = 1,
  SCONCE_TEXTURE_NORMAL = 2,
  SCONCE_TEXTURE_OCCLUSION = 3,
  SCONCE_TEXTURE_EMISSIVE = 4
};

sconce_status sconce_mesh_add(sconce_scene* scene, const sconce_mesh_desc* desc, sconce_handle* mesh);
/* 8-bit RGBA, rows from the top. */
sconce_status sconce_texture_add(sconce_scene* scene, int32_t width, int32_t height, const uint8_t* rgba,
                                 sconce_handle* texture);
sconce_status sconce_material_add(sconce_scene* scene, const sconce_surface* surface, sconce_handle* material);
/* Leaves alone what sconce_surface has no field for. */
sconce_status sconce_material_set(sconce_scene* scene, sconce_handle material, const sconce_surface* surface);
/* A texture of 0 empties the slot. */
sconce_status sconce_material_set_texture(sconce_scene* scene, sconce_handle material, int32_t slot,
                                          sconce_handle texture);
sconce_status sconce_instance_add(sconce_scene* scene, sconce_handle mesh, sconce_handle material,
                                  const sconce_transform* transform, sconce_handle* instance);
sconce_status sconce_instance_set_material(sconce_scene* scene, sconce_handle instance, sconce_handle material);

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

/* Lights */

enum { SCONCE_LIGHT_POINT = 0, SCONCE_LIGHT_SPOT = 1, SCONCE_LIGHT_DIRECTIONAL = 2 };

typedef struct sconce_light_desc {
  size_t size;
  const char* name; /* May be null. */
  int32_t type;     /* A SCONCE_LIGHT_ value. */
  sconce_transform transform;
  sconce_color color;
  float intensity;              /* Candela; lux for a directional light. */
  float range;                  /* Metres. 0: it follows from the intensity. */
  float inner_cone, outer_cone; /* Half angles in radians, up to pi / 2. */
  int32_t casts_shadow;
  float shadow_priority; /* Scales the shadow's resolution. */
  float source_radius;   /* Metres, or radians for a directional light. Above 0 shadows have a penumbra. */
} sconce_light_desc;
void sconce_light_desc_defaults(sconce_light_desc* desc, size_t size);

sconce_status sconce_light_add(sconce_scene* scene, const sconce_light_desc* desc, sconce_handle* light);
/* Fades to it over `seconds`, which may be 0. */
sconce_status sconce_light_set_color(sconce_scene* scene, sconce_handle light, sconce_color color, float seconds);
/* In the units of sconce_light_desc. */
sconce_status sconce_light_set_intensity(sconce_scene* scene, sconce_handle light, float intensity);
sconce_status sconce_light_set_range(sconce_scene* scene, sconce_handle light, float metres);
sconce_status sconce_light_set_cone(sconce_scene* scene, sconce_handle light, float inner, float outer);
/* `depth` is the share of the light that may be gone, from 0 to 1; `frequency` is in hertz. */
sconce_status sconce_light_set_pulse(sconce_scene* scene, sconce_handle light, float depth, float frequency);
sconce_status sconce_light_set_flicker(sconce_scene* scene, sconce_handle light, float depth, float frequency,
                                       uint32_t seed);

/* Animation */

enum { SCONCE_PLAY_LOOP = 0, SCONCE_PLAY_ONCE = 1, SCONCE_PLAY_ONCE_THEN_STOP = 2 };
/* A clip's travel along the ground is kept, dropped, or left for sconce_take_root_motion. */
enum { SCONCE_ROOT_MOTION_KEEP = 0, SCONCE_ROOT_MOTION_REMOVE = 1, SCONCE_ROOT_MOTION_EXTRACT = 2 };

/* Lists a model's clips: `name` is null from the first index beyond them, and holds until the next such call on that
 * scene. `seconds`, its duration, may be null. */
sconce_status sconce_model_clip(sconce_scene* scene, sconce_handle model, size_t index, const char** name,
                                float* seconds);
/* Copies a clip from another model, matching joints by name. `new_name` may be null. */
sconce_status sconce_model_add_clip(sconce_scene* scene, sconce_handle model, sconce_handle source, const char* clip,
                                    const char* new_name);

typedef struct sconce_play_options {
  size_t size;
  int32_t mode;                   /* A SCONCE_PLAY_ value. */
  float speed, weight;            /* Both are 1 for the clip as it is. */
  float fade;                     /* Seconds over which it takes the place of what is on its layer. */
  double time;                    /* Seconds into the clip at which it starts. */
  int32_t layer;                  /* Each plays one clip, and covers lower ones by its weight. */
  int32_t additive;               /* Adds its difference from a reference pose, and covers nothing. */
  const char* mask_joint;         /* If not null, it moves only this joint and those below it. */
  const char* reference_clip;     /* Where an additive clip's reference pose is from. Null: the clip itself. */
  double reference_time;          /* Seconds into that clip. */
  int32_t reference_is_bind_pose; /* In place of those two. */
  int32_t root_motion;            /* A SCONCE_ROOT_MOTION_ value. */
} sconce_play_options;
void sconce_play_options_defaults(sconce_play_options* options, size_t size);

/* A null `clip` is the model's first. `options` and `playback` may be null. */
sconce_status sconce_play(sconce_scene* scene, sconce_handle placement, const char* clip,
                          const sconce_play_options* options, sconce_handle* playback);
/* Stops a playback, or all of a placement's. */
sconce_status sconce_stop(sconce_scene* scene, sconce_handle object, float fade_seconds);
/* The metres that a placement's clips have travelled since the last call, in its own space. */
sconce_status sconce_take_root_motion(sconce_scene* scene, sconce_handle placement, sconce_vec3* travel);
/* Both are in seconds into the clip. */
sconce_status sconce_playback_get_time(sconce_scene* scene, sconce_handle playback, double* seconds);
sconce_status sconce_playback_seek(sconce_scene* scene, sconce_handle playback, double seconds);
sconce_status sconce_playback_set_speed(sconce_scene* scene, sconce_handle playback, float speed);
sconce_status sconce_playback_set_weight(sconce_scene* scene, sconce_handle playback, float weight);
/* 1 once a clip that plays once has reached its end, or the playback is gone. */
int sconce_playback_ended(sconce_scene* scene, sconce_handle playback);

/* Effects */

/* Reads GLSL or a precompiled effect, and reads it again whenever it is saved. `log` hears of a failed reload. */
sconce_status sconce_effect_load(sconce_scene* scene, const char* path, sconce_log_function log, void* log_user,
                                 sconce_handle* effect);
/* On a material, an instance or a placement. An effect of 0 takes it off. */
sconce_status sconce_set_effect(sconce_scene* scene, sconce_handle object, sconce_handle effect);
/* On an effect, an instance or a placement. `count` is from 1, for a float, to 4, for a vec4. */
sconce_status sconce_set_parameter(sconce_scene* scene, sconce_handle object, const char* name, const float* values,
                                   size_t count);
sconce_status sconce_set_texture_parameter(sconce_scene* scene, sconce_handle object, const char* name,
                                           sconce_handle texture);

/* Renderers and settings */

/* Holds a scene's copy on the GPU, and the shadows that its views share. */
typedef struct sconce_renderer sconce_renderer;

typedef struct sconce_renderer_options {
  size_t size;
  const char* device; /* An index or part of a name. Null: the most capable. */
  int32_t validate;   /* Runs the Khronos validation layer. */
  sconce_log_function log;
  void* log_user;
  size_t instance_extension_count; /* What the host's windows need of Vulkan. */
  const char* const* instance_extensions;
} sconce_renderer_options;
void sconce_renderer_options_defaults(sconce_renderer_options* options, size_t size);

/* `options` may be null. */
sconce_status sconce_renderer_create(sconce_scene* scene, const sconce_renderer_options* options,
                                     sconce_renderer** renderer);
void sconce_renderer_destroy(sconce_renderer* renderer);

/* The keys and values of `sconce --set`. What `get` gives holds until its next call on that renderer. */
sconce_status sconce_renderer_set(sconce_renderer* renderer, const char* key, const char* value);
sconce_status sconce_renderer_get(sconce_renderer* renderer, const char* key, const char** value);
/* Lists the keys: null from the first index beyond them. */
const char* sconce_setting_key(size_t index);
/* Names the lights, 16 at most, that lighting=fixed16 uses. With none it takes the most important. */
sconce_status sconce_renderer_set_fixed_lights(sconce_renderer* renderer, const sconce_handle* lights, size_t count);

/* Drawing */

/* A picture, with what carries over from frame to frame. */
typedef struct sconce_view sconce_view;

/* Sizes are in pixels. */
sconce_status sconce_view_create(sconce_renderer* renderer, int32_t width, int32_t height, sconce_view** view);
void sconce_view_destroy(sconce_view* view);
sconce_status sconce_view_resize(sconce_view* view, int32_t width, int32_t height);

/* Hands a frame to the GPU. The camera is of the renderer's scene. */
sconce_status sconce_view_draw(sconce_view* view, sconce_handle camera);
/* Says that the next frame does not follow from the last. */
sconce_status sconce_view_cut(sconce_view* view);
/* Until the GPU has finished the last frame. */
sconce_status sconce_view_wait(sconce_view* view);

/* These wait for the last frame. Rows run from the top, and `count` is how many elements there is room for: 4 bytes
 * of sRGB to a pixel of the picture, and 3 floats in nits to a pixel of the radiance. */
sconce_status sconce_view_read_picture(sconce_view* view, uint8_t* rgba, size_t count);
sconce_status sconce_view_read_radiance(sconce_view* view, float* rgb, size_t count);
/* The picture as .png, or the radiance as .exr or .pfm. */
sconce_status sconce_view_save(sconce_view* view, const char* path);

/* Of the newest frame that the GPU has finished. */
typedef struct sconce_statistics {
  size_t size;
  double cpu_ms, gpu_ms, gpu_memory_mb;
  uint32_t draw_calls, instances_drawn, triangles_drawn;
  uint32_t lights_visible, lights_dropped, lights_shadowed, lights_over_shadow_budget;
  uint32_t shadow_faces_requested, shadow_faces_drawn;
  uint32_t glass_fragments_dropped;
  float shadow_atlas_use;  /* From 0 to 1. */
  float shadow_shrink;     /* How often shadows were halved to fit, on average. */
  float metered_luminance; /* Nits. */
  float exposure_ev100;
} sconce_statistics;
void sconce_statistics_defaults(sconce_statistics* statistics, size_t size);

/* Fill the struct with SCONCE_DEFAULTS first, so that its size is known. */
sconce_status sconce_view_statistics(sconce_view* view, sconce_statistics* statistics);

/* Windows */

/* Shows a view's frames in a window. */
typedef struct sconce_presenter sconce_presenter;

/* Gives a VkInstance. */
sconce_status sconce_renderer_vulkan_instance(sconce_renderer* renderer, void** instance);
/* `surface` points to a VkSurfaceKHR, which the presenter owns from now on. Destroy it before the window. */
sconce_status sconce_presenter_create(sconce_renderer* renderer, const void* surface, sconce_presenter** presenter);
void sconce_presenter_destroy(sconce_presenter* presenter);
/* Shows the view's last frame in a window of that size. `presented`, which may be null, is 0 if it was skipped. */
sconce_status sconce_present(sconce_presenter* presenter, sconce_view* view, int32_t width, int32_t height,
                             int* presented);
/* On at first. */
sconce_status sconce_presenter_set_vsync(sconce_presenter* presenter, int vsync);

/* Debug drawing, in world space. Colours are sRGB as 0xRRGGBBAA, and `style` may be null. */

typedef struct sconce_debug_style {
  size_t size;
  float width;   /* Pixels. */
  float seconds; /* 0: one frame. */
  int32_t on_top;
} sconce_debug_style;
void sconce_debug_style_defaults(sconce_debug_style* style, size_t size);

sconce_status sconce_debug_line(sconce_view* view, sconce_vec3 from, sconce_vec3 to, uint32_t color,
                                const sconce_debug_style* style);
sconce_status sconce_debug_box(sconce_view* view, sconce_vec3 min, sconce_vec3 max, uint32_t color,
                               const sconce_debug_style* style);
sconce_status sconce_debug_sphere(sconce_view* view, sconce_vec3 center, float radius, uint32_t color,
                                  const sconce_debug_style* style);
sconce_status sconce_debug_label(sconce_view* view, sconce_vec3 position, const char* text, uint32_t color,
                                 const sconce_debug_style* style);

/* NOLINTEND(modernize-use-using) */

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
