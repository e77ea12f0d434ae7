/* Spheres and rays against boxes and spheres, in metres. It needs no scene and no GPU. */
#ifndef SCONCE_C_COLLISION_H
#define SCONCE_C_COLLISION_H

#include <sconce/c/core.h>

/* NOLINTBEGIN(modernize-use-using) */
SCONCE_BEGIN_C

/* Moving a sphere by `normal` times `depth` takes it out of what it overlaps. All is 0 if it overlaps nothing. */
typedef struct sconce_contact {
  int32_t found;
  sconce_vec3 normal;
  float depth;
} sconce_contact;

/* Where a ray, or the centre of a moving sphere, is stopped. All is 0 if it is not. */
typedef struct sconce_impact {
  int32_t found;
  float distance;
  sconce_vec3 normal;
} sconce_impact;

sconce_status sconce_contact_box(sconce_sphere sphere, sconce_box box, sconce_contact* contact);
sconce_status sconce_contact_sphere(sconce_sphere sphere, sconce_sphere other, sconce_contact* contact);
/* `max_distance` may be infinite. */
sconce_status sconce_raycast_box(sconce_ray ray, sconce_box box, float max_distance, sconce_impact* impact);
sconce_status sconce_raycast_sphere(sconce_ray ray, sconce_sphere sphere, float max_distance, sconce_impact* impact);

/* A box that blocks movement. */
typedef struct sconce_solid {
  sconce_box box;        /* In its own space. */
  const float* to_world; /* A matrix, or null for the identity. */
} sconce_solid;

/* Solids in an octree. Any number of threads may query it while none edits it. */
typedef struct sconce_solids sconce_solids;

sconce_status sconce_solids_create(sconce_solids** solids);
void sconce_solids_destroy(sconce_solids* solids);

/* `index` may be null. */
sconce_status sconce_solids_add(sconce_solids* solids, sconce_solid solid, size_t* index);
sconce_status sconce_solids_set(sconce_solids* solids, size_t index, sconce_solid solid);
sconce_status sconce_solids_set_enabled(sconce_solids* solids, size_t index, int enabled);
/* Its index will be used again. */
sconce_status sconce_solids_remove(sconce_solids* solids, size_t index);
/* 1 if there is a solid at that index, else 0. */
int sconce_solids_contains(const sconce_solids* solids, size_t index);

/* The deepest overlap. */
sconce_status sconce_solids_contact(const sconce_solids* solids, sconce_sphere sphere, sconce_contact* contact);
sconce_status sconce_solids_raycast(const sconce_solids* solids, sconce_ray ray, float max_distance,
                                    sconce_impact* impact);
/* The first solid in the way of a moving sphere. */
sconce_status sconce_solids_sweep(const sconce_solids* solids, sconce_sphere sphere, sconce_vec3 motion,
                                  sconce_impact* impact);

typedef struct sconce_slide_result {
  sconce_vec3 center; /* Where the sphere ends. */
  sconce_vec3 normal; /* Of the surfaces that were met, the one that points most upward; 0 if none was. */
} sconce_slide_result;

/* Moves a sphere as far as it can go, and along whatever it meets. */
sconce_status sconce_solids_slide(const sconce_solids* solids, sconce_sphere sphere, sconce_vec3 motion,
                                  sconce_slide_result* result);

SCONCE_END_C
/* NOLINTEND(modernize-use-using) */

#endif
