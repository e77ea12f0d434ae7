/* Shaders of the game's own. */
#ifndef SCONCE_C_EFFECTS_H
#define SCONCE_C_EFFECTS_H

#include <sconce/c/scene.h>

/* NOLINTBEGIN(modernize-use-using) */
SCONCE_BEGIN_C

/* Reads GLSL or a precompiled effect, and reads it again whenever it is saved. `log` hears of a failed reload. */
sconce_status sconce_effect_load(sconce_scene* scene, const char* path, sconce_log_function log, void* log_user,
                                 sconce_handle* effect);

typedef struct sconce_effect_options {
  size_t size;
  int32_t watch;             /* Reads the file again whenever it is saved. */
  sconce_log_function log;   /* Hears of a failed reload. */
  sconce_read_function read; /* If not null, it supplies the file, which is then not watched. */
  void* user;                /* For both. */
} sconce_effect_options;
void sconce_effect_options_defaults(sconce_effect_options* options, size_t size);

sconce_status sconce_effect_load_from(sconce_scene* scene, const char* path, const sconce_effect_options* options,
                                      sconce_handle* effect);
/* Writes an effect in a form that loads without a shader compiler. */
sconce_status sconce_effect_compile(const char* source, const char* output);

/* Lists its uniforms. */
sconce_status sconce_effect_parameter(sconce_scene* scene, sconce_handle effect, size_t index, const char** name);
/* Why the file's last save could not be loaded; empty if it could. */
sconce_status sconce_effect_get_error(sconce_scene* scene, sconce_handle effect, const char** line);

/* On a material, an instance or a placement. An effect of 0 takes it off. */
sconce_status sconce_set_effect(sconce_scene* scene, sconce_handle object, sconce_handle effect);
/* On an effect, an instance or a placement. `count` is from 1, for a float, to 4, for a vec4. */
sconce_status sconce_set_parameter(sconce_scene* scene, sconce_handle object, const char* name, const float* values,
                                   size_t count);
/* A texture of 0 stands for white. */
sconce_status sconce_set_texture_parameter(sconce_scene* scene, sconce_handle object, const char* name,
                                           sconce_handle texture);

SCONCE_END_C
/* NOLINTEND(modernize-use-using) */

#endif
