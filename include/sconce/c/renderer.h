/* Renderers, their settings, views, statistics and windows. */
#ifndef SCONCE_C_RENDERER_H
#define SCONCE_C_RENDERER_H

#include <sconce/c/scene.h>

/* NOLINTBEGIN(modernize-use-using) */
SCONCE_BEGIN_C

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
  size_t pipeline_cache_size; /* What sconce_renderer_pipeline_cache gave in an earlier run, for a quicker start. */
  const uint8_t* pipeline_cache;
} sconce_renderer_options;
void sconce_renderer_options_defaults(sconce_renderer_options* options, size_t size);

/* `options` may be null. */
sconce_status sconce_renderer_create(sconce_scene* scene, const sconce_renderer_options* options,
                                     sconce_renderer** renderer);

/* What a host does for a renderer. Each pointer may be null. */
typedef struct sconce_host {
  size_t size;
  sconce_read_function read; /* Supplies the files that the settings `environment` and `lut` name. */
  sconce_job_function jobs;
  void* user; /* For both. It must stay valid as long as the renderer and its views. */
  /* See <sconce/c/vulkan.h>. With one, the options' device, validation and extensions are ignored. */
  const struct sconce_host_device* host_device;
  int32_t look; /* Starts with the settings of the looks of the models loaded by now. On at first. */
  /* Writes a new VkSurfaceKHR of the game's window, for a VkInstance, to `surface`. The renderer chooses a device that
   * can present to it, and destroys it. It gets `user` too. */
  void (*make_surface)(void* user, void* instance, void* surface);
} sconce_host;
void sconce_host_defaults(sconce_host* host, size_t size);

sconce_status sconce_renderer_create_hosted(sconce_scene* scene, const sconce_renderer_options* options,
                                            const sconce_host* host, sconce_renderer** renderer);
void sconce_renderer_destroy(sconce_renderer* renderer);
/* Takes the settings that a model's file and look have. */
sconce_status sconce_renderer_take_look(sconce_renderer* renderer, sconce_handle model);
/* Whether all that an object needs had reached the GPU by the last frame. See the setting upload_budget_mb. */
sconce_status sconce_renderer_is_ready(sconce_renderer* renderer, sconce_handle object, int* ready);
/* As the driver gives it. It holds as long as the renderer. */
sconce_status sconce_renderer_get_device_name(sconce_renderer* renderer, const char** name);

/* What a renderer runs on, and the paths that it takes there. The text holds as long as the renderer. */
typedef struct sconce_device_info {
  size_t size;
  const char *system, *driver, *driver_version, *vulkan_version;
  const char* kind; /* "discrete", "integrated", "virtual", "software" or "other". */
  double memory_mb;
  int32_t raster_in_compute, texture_heap, block_compression;
} sconce_device_info;
void sconce_device_info_defaults(sconce_device_info* info, size_t size);
sconce_status sconce_renderer_get_device_info(sconce_renderer* renderer, sconce_device_info* info);

/* Measures a few frames off screen, and sets `quality` to the highest at which the GPU keeps to that time. */
sconce_status sconce_renderer_choose_quality(sconce_renderer* renderer, sconce_handle camera, int32_t width,
                                             int32_t height, float target_ms);

/* The keys and values of `sconce --set`. What `get` gives holds until its next call on that renderer. */
sconce_status sconce_renderer_set(sconce_renderer* renderer, const char* key, const char* value);
sconce_status sconce_renderer_get(sconce_renderer* renderer, const char* key, const char** value);
/* Lists the keys: null from the first index beyond them. */
const char* sconce_setting_key(size_t index);

enum {
  SCONCE_SETTING_WORDS_ONLY = 0,
  SCONCE_SETTING_NUMBER = 1,
  SCONCE_SETTING_INTEGER = 2,
  SCONCE_SETTING_FILE = 3,
  SCONCE_SETTING_COLOR = 4
};

/* Describes a setting, for menus. Its text holds for the life of the program. */
typedef struct sconce_setting_info {
  size_t size;
  const char* key;
  const char* help;
  const char* words; /* Those that it accepts, such as "on off", with spaces between them. */
  int32_t value;     /* What else it accepts: a SCONCE_SETTING_ value. */
  float min, max;    /* Of a number. */
} sconce_setting_info;
void sconce_setting_info_defaults(sconce_setting_info* info, size_t size);

/* By the index of its key. */
sconce_status sconce_setting_get_info(size_t index, sconce_setting_info* info);

/* Names the lights, 16 at most, that lighting=fixed16 uses. With none it takes the most important. */
sconce_status sconce_renderer_set_fixed_lights(sconce_renderer* renderer, const sconce_handle* lights, size_t count);
/* The driver's compiled shaders, to keep on disk. The bytes hold until the next such call on that renderer. */
sconce_status sconce_renderer_pipeline_cache(sconce_renderer* renderer, const uint8_t** bytes, size_t* size);

/* Drawing */

/* A picture, with what carries over from frame to frame. */
typedef struct sconce_view sconce_view;

/* Sizes are in pixels. */
sconce_status sconce_view_create(sconce_renderer* renderer, int32_t width, int32_t height, sconce_view** view);
void sconce_view_destroy(sconce_view* view);
sconce_status sconce_view_resize(sconce_view* view, int32_t width, int32_t height);
sconce_status sconce_view_get_size(sconce_view* view, int32_t* width, int32_t* height);

/* A view follows its renderer's settings until one is set on it, and again once they are cleared. What all views share
 * cannot be set. What `get` gives holds until its next call on that view. */
sconce_status sconce_view_set(sconce_view* view, const char* key, const char* value);
sconce_status sconce_view_get(sconce_view* view, const char* key, const char** value);
sconce_status sconce_view_clear_settings(sconce_view* view);

/* Hands a frame to the GPU. The camera is of the renderer's scene. */
sconce_status sconce_view_draw(sconce_view* view, sconce_handle camera);
/* Says that the next frame does not follow from the last. */
sconce_status sconce_view_cut(sconce_view* view);
/* Until the GPU has finished the last frame. */
sconce_status sconce_view_wait(sconce_view* view);
/* The pixels, right and down, by which the last frame was shifted for anti-aliasing. */
sconce_status sconce_view_get_jitter(sconce_view* view, sconce_vec2* jitter);
/* Puts the last frame into a texture of its size that was added as RGBA. It stays on the GPU, so this does not wait. */
sconce_status sconce_view_copy_to_texture(sconce_view* view, sconce_handle texture);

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
  uint32_t triangles_drawn_in_compute, textures_dropped;
  uint32_t shadow_rays;
  uint32_t clusters_dropped;
  float texture_memory_mb;
  uint32_t textures_reduced;
  uint32_t meshes_dropped;
  uint32_t gi_rays, gi_cells;
  float gi_coarseness;
  uint32_t fog_coarseness, fog_volumes_dropped;
} sconce_statistics;
void sconce_statistics_defaults(sconce_statistics* statistics, size_t size);

/* Fill the struct with SCONCE_DEFAULTS first, so that its size is known. */
sconce_status sconce_view_statistics(sconce_view* view, sconce_statistics* statistics);
/* Any of C++'s statistics, those that the struct lacks too, by a name such as "shadow_pages_drawn". */
sconce_status sconce_view_statistic(sconce_view* view, const char* name, double* value);
/* Lists those names: null from the first index beyond them. */
const char* sconce_statistic_name(size_t index);
/* Lists the passes of that frame, with the GPU's time in each. Their names hold until this is next called on the view.
 */
sconce_status sconce_view_pass_time(sconce_view* view, size_t index, const char** name, double* milliseconds);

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
/* The display's, in hertz. Vsync keeps to it on Wayland. 240 at first. */
sconce_status sconce_presenter_set_refresh_rate(sconce_presenter* presenter, float hertz);

SCONCE_END_C
/* NOLINTEND(modernize-use-using) */

#endif
