/* Emitters. particles.hpp explains each field. */
#ifndef SCONCE_C_PARTICLES_H
#define SCONCE_C_PARTICLES_H

#include <sconce/c/scene.h>

/* NOLINTBEGIN(modernize-use-using) */
SCONCE_BEGIN_C

enum { SCONCE_EMITTER_SHAPE_SPHERE = 0, SCONCE_EMITTER_SHAPE_BOX = 1, SCONCE_EMITTER_SHAPE_DISC = 2 };
enum { SCONCE_PARTICLE_FORM_BILLBOARD = 0, SCONCE_PARTICLE_FORM_STREAK = 1, SCONCE_PARTICLE_FORM_RIBBON = 2 };
enum {
  SCONCE_EMITTER_PRESET_FIRE = 0,
  SCONCE_EMITTER_PRESET_SMOKE = 1,
  SCONCE_EMITTER_PRESET_SPARKS = 2,
  SCONCE_EMITTER_PRESET_DUST = 3
};

typedef struct sconce_particle_key {
  float age;  /* A share of the lifetime. */
  float size; /* Metres across. */
  sconce_color color;
  float alpha;
  sconce_color emissive; /* Nits. */
} sconce_particle_key;

typedef struct sconce_emitter_desc {
  size_t size;
  float rate; /* Particles a second. */
  uint32_t burst;
  float burst_interval, duration, warm_up; /* Seconds. */
  uint32_t seed;

  int32_t shape; /* A SCONCE_EMITTER_SHAPE_ value. */
  sconce_vec3 extent, direction;
  float spread, speed, speed_variation, lifetime, lifetime_variation;
  sconce_vec3 gravity;
  float drag, turbulence, turbulence_size;
  int32_t collides;
  float bounce, friction;

  int32_t form; /* A SCONCE_PARTICLE_FORM_ value. */
  uint32_t key_count;
  sconce_particle_key keys[8];
  float size_variation;
  int32_t additive;
  float softness, wisps, tilt, spin, stretch;
  int32_t columns, rows;
  uint32_t layers;
} sconce_emitter_desc;
void sconce_emitter_desc_defaults(sconce_emitter_desc* desc, size_t size);
/* Takes a SCONCE_EMITTER_PRESET_ value. */
sconce_status sconce_emitter_preset(int32_t preset, float scale, sconce_emitter_desc* desc);

/* One of the host's own, in world space. */
typedef struct sconce_particle {
  sconce_vec3 position, velocity;
  float size, angle;
  sconce_color color;
  float alpha;
  sconce_color emissive;
  float age;
} sconce_particle;

/* `transform` may be null. */
sconce_status sconce_emitter_add(sconce_scene* scene, const sconce_emitter_desc* desc,
                                 const sconce_transform* transform, sconce_handle* emitter);
sconce_status sconce_emitter_get(sconce_scene* scene, sconce_handle emitter, sconce_emitter_desc* desc);
sconce_status sconce_emitter_set(sconce_scene* scene, sconce_handle emitter, const sconce_emitter_desc* desc);
sconce_status sconce_emitter_burst(sconce_scene* scene, sconce_handle emitter, uint32_t count);
sconce_status sconce_emitter_set_particles(sconce_scene* scene, sconce_handle emitter, const sconce_particle* particles,
                                           size_t count);
/* At least as many as are alive: 0 once all have gone. */
sconce_status sconce_emitter_particle_count(sconce_scene* scene, sconce_handle emitter, size_t* count);
/* 0 stands for no texture. */
sconce_status sconce_emitter_get_texture(sconce_scene* scene, sconce_handle emitter, sconce_handle* texture);
sconce_status sconce_emitter_set_texture(sconce_scene* scene, sconce_handle emitter, sconce_handle texture);
sconce_status sconce_find_emitter(sconce_scene* scene, const char* name, sconce_handle* emitter);
sconce_status sconce_list_emitters(sconce_scene* scene, sconce_handle* emitters, size_t capacity, size_t* count);

SCONCE_END_C
/* NOLINTEND(modernize-use-using) */

#endif
