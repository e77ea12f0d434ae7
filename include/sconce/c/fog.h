/* Fog volumes. Even fog is a renderer's setting. */
#ifndef SCONCE_C_FOG_H
#define SCONCE_C_FOG_H

#include <sconce/c/scene.h>

/* NOLINTBEGIN(modernize-use-using) */
SCONCE_BEGIN_C

/* Either reaches from -1 to 1 along its own axes. */
enum { SCONCE_FOG_BOX = 0, SCONCE_FOG_SPHERE = 1 };

typedef struct sconce_fog {
  size_t size;
  int32_t shape; /* A SCONCE_FOG_ value. */
  float density; /* Extinction per metre. */
  sconce_color albedo;
  float softness, noise; /* From 0 to 1. */
  float noise_size;      /* Metres. */
  sconce_vec3 drift;     /* Metres a second. */
} sconce_fog;
void sconce_fog_defaults(sconce_fog* fog, size_t size);

/* `transform` may be null. */
sconce_status sconce_fog_volume_add(sconce_scene* scene, const sconce_fog* fog, const sconce_transform* transform,
                                    sconce_handle* volume);
sconce_status sconce_fog_volume_set(sconce_scene* scene, sconce_handle volume, const sconce_fog* fog);
sconce_status sconce_fog_volume_get(sconce_scene* scene, sconce_handle volume, sconce_fog* fog);
sconce_status sconce_find_fog_volume(sconce_scene* scene, const char* name, sconce_handle* volume);
sconce_status sconce_list_fog_volumes(sconce_scene* scene, sconce_handle* volumes, size_t capacity, size_t* count);

SCONCE_END_C
/* NOLINTEND(modernize-use-using) */

#endif
