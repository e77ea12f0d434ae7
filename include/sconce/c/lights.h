/* Lights. */
#ifndef SCONCE_C_LIGHTS_H
#define SCONCE_C_LIGHTS_H

#include <sconce/c/scene.h>

/* NOLINTBEGIN(modernize-use-using) */
SCONCE_BEGIN_C

enum { SCONCE_LIGHT_POINT = 0, SCONCE_LIGHT_SPOT = 1, SCONCE_LIGHT_DIRECTIONAL = 2 };
/* Area lights, which are 1 m in size at first. */
enum { SCONCE_LIGHT_RECTANGLE = 3, SCONCE_LIGHT_DISC = 4, SCONCE_LIGHT_TUBE = 5, SCONCE_LIGHT_SPHERE = 6 };

typedef struct sconce_light_desc {
  size_t size;
  const char* name; /* May be null. */
  int32_t type;     /* A SCONCE_LIGHT_ value. */
  sconce_transform transform;
  sconce_color color;
  float intensity;              /* Candela; lux for a directional light, nits for an area light. */
  float range;                  /* Metres. 0: it follows from the intensity. */
  float inner_cone, outer_cone; /* Half angles in radians, up to pi / 2. */
  int32_t casts_shadow;
  float shadow_priority; /* Scales the shadow's resolution. */
  float source_radius;   /* Metres, or radians for a directional light. It widens penumbrae and highlights. */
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
/* The pulse's head start, in waves. sconce_light_set_pulse makes it 0. */
sconce_status sconce_light_set_pulse_phase(sconce_scene* scene, sconce_handle light, float phase);
sconce_status sconce_light_set_flicker(sconce_scene* scene, sconce_handle light, float depth, float frequency,
                                       uint32_t seed);
/* Metres. A rectangle has x by y. A tube is x long, along that axis, and y across. A disc or a sphere is x across. */
sconce_status sconce_light_set_size(sconce_scene* scene, sconce_handle light, float x, float y);
/* Scales its light in fog, and not on surfaces. */
sconce_status sconce_light_set_fog_scale(sconce_scene* scene, sconce_handle light, float scale);
/* A colour texture for a spot or point light to project, or 0. */
sconce_status sconce_light_set_pattern(sconce_scene* scene, sconce_handle light, sconce_handle texture);
sconce_status sconce_light_set_shadow_priority(sconce_scene* scene, sconce_handle light, float priority);
sconce_status sconce_light_set_source_radius(sconce_scene* scene, sconce_handle light, float radius);

/* What was set, with the colour as far as it has faded. */
sconce_status sconce_light_get(sconce_scene* scene, sconce_handle light, sconce_light_desc* desc);

/* All else that there is to know of a light. */
typedef struct sconce_light_state {
  size_t size;
  float current_intensity; /* With pulse and flicker, at the scene's time. */
  float current_range;     /* Metres, whether it was set or follows from the intensity. */
  sconce_vec2 area_size;
  float fog_scale;
  sconce_handle pattern;
  float pulse_depth, pulse_frequency, pulse_phase;
  float flicker_depth, flicker_frequency;
  uint32_t flicker_seed;
} sconce_light_state;
void sconce_light_state_defaults(sconce_light_state* state, size_t size);

sconce_status sconce_light_get_state(sconce_scene* scene, sconce_handle light, sconce_light_state* state);

SCONCE_END_C
/* NOLINTEND(modernize-use-using) */

#endif
