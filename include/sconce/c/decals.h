/* Decals: boxes that project a material along their -Z. */
#ifndef SCONCE_C_DECALS_H
#define SCONCE_C_DECALS_H

#include <sconce/c/scene.h>

/* NOLINTBEGIN(modernize-use-using) */
SCONCE_BEGIN_C

typedef struct sconce_decal_desc {
  size_t size;
  float opacity;
  int32_t order; /* A higher one lies on top. */
  uint32_t layers;
  float color, normal, roughness, emission; /* How much of each it replaces, from 0 to 1. */
  int32_t wraps;                            /* Not 0: it folds round corners. */
  float fade_start, fade_end;               /* Radians between a surface's normal and the box's +Z. */
  float lifetime, fade_seconds;             /* It is removed after the first. */
} sconce_decal_desc;
void sconce_decal_desc_defaults(sconce_decal_desc* desc, size_t size);

/* The box reaches from -1 to 1 along its own axes. */
sconce_status sconce_decal_add(sconce_scene* scene, sconce_handle material, const sconce_transform* transform,
                               const sconce_decal_desc* desc, sconce_handle* decal);
sconce_status sconce_decal_get(sconce_scene* scene, sconce_handle decal, sconce_decal_desc* desc);
sconce_status sconce_decal_set(sconce_scene* scene, sconce_handle decal, const sconce_decal_desc* desc);
sconce_status sconce_decal_get_material(sconce_scene* scene, sconce_handle decal, sconce_handle* material);
sconce_status sconce_decal_set_material(sconce_scene* scene, sconce_handle decal, sconce_handle material);
sconce_status sconce_list_decals(sconce_scene* scene, sconce_handle* decals, size_t capacity, size_t* count);

SCONCE_END_C
/* NOLINTEND(modernize-use-using) */

#endif
