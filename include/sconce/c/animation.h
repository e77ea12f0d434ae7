/* Clips, their playing and their events. */
#ifndef SCONCE_C_ANIMATION_H
#define SCONCE_C_ANIMATION_H

#include <sconce/c/scene.h>

/* NOLINTBEGIN(modernize-use-using) */
SCONCE_BEGIN_C

/* Clips */

/* Lists a model's clips: `name` is null from the first index beyond them, and holds until the next such call on that
 * scene. `seconds`, its duration, may be null. */
sconce_status sconce_model_clip(sconce_scene* scene, sconce_handle model, size_t index, const char** name,
                                float* seconds);
/* Copies a clip from another model, matching joints by their names. `new_name` may be null. */
sconce_status sconce_model_add_clip(sconce_scene* scene, sconce_handle model, sconce_handle source, const char* clip,
                                    const char* new_name);

/* Which joint takes the motion of which. With a null target none does. */
typedef struct sconce_joint_match {
  const char* source;
  const char* target;
} sconce_joint_match;

/* As sconce_model_add_clip, but these matches come first. `unmatched`, which may be null, gets the names of the
 * animated joints that found none, each ended by a line feed. */
sconce_status sconce_model_add_mapped_clip(sconce_scene* scene, sconce_handle model, sconce_handle source,
                                           const char* clip, const char* new_name, const sconce_joint_match* map,
                                           size_t match_count, const char** unmatched);

/* A cubic key has three values: its in-tangent, its value and its out-tangent. */
enum { SCONCE_INTERPOLATION_STEP = 0, SCONCE_INTERPOLATION_LINEAR = 1, SCONCE_INTERPOLATION_CUBIC = 2 };

/* The keys of one joint, relative to its parent. Each array of values is null, or has one for each time. */
typedef struct sconce_joint_keys {
  const char* joint;
  int32_t interpolation; /* A SCONCE_INTERPOLATION_ value. */
  size_t time_count;
  const float* times; /* Seconds from 0 up, in order. */
  const sconce_vec3* positions;
  const sconce_quat* rotations;
  const sconce_vec3* scales;
  size_t morph_count; /* How many weights make one value: one for each morph target. */
  const float* morph_weights;
} sconce_joint_keys;

/* Adds a clip from code, which lasts until its last key. */
sconce_status sconce_model_add_keyed_clip(sconce_scene* scene, sconce_handle model, const char* name,
                                          const sconce_joint_keys* keys, size_t count);

/* Playing */

enum { SCONCE_PLAY_LOOP = 0, SCONCE_PLAY_ONCE = 1, SCONCE_PLAY_ONCE_THEN_STOP = 2 };
/* A clip's travel along the ground is kept, dropped, or left for sconce_take_root_motion. */
enum { SCONCE_ROOT_MOTION_KEEP = 0, SCONCE_ROOT_MOTION_REMOVE = 1, SCONCE_ROOT_MOTION_EXTRACT = 2 };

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

/* Gives a joint, and all below it, a weight from 0 to 1. */
typedef struct sconce_mask_entry {
  const char* joint;
  float weight;
} sconce_mask_entry;

/* As sconce_play, with a mask of any number of entries, which follow `mask_joint`. */
sconce_status sconce_play_masked(sconce_scene* scene, sconce_handle placement, const char* clip,
                                 const sconce_play_options* options, const sconce_mask_entry* mask, size_t entry_count,
                                 sconce_handle* playback);
/* Likewise, by the index that sconce_model_clip lists the clip at. */
sconce_status sconce_play_index(sconce_scene* scene, sconce_handle placement, size_t clip,
                                const sconce_play_options* options, const sconce_mask_entry* mask, size_t entry_count,
                                sconce_handle* playback);

/* Plays every clip at once, each on its own layer from that of the options up. */
sconce_status sconce_play_all(sconce_scene* scene, sconce_handle placement, const sconce_play_options* options);

/* Stops a playback, or all of a placement's. */
sconce_status sconce_stop(sconce_scene* scene, sconce_handle object, float fade_seconds);
/* The metres that a placement's clips have travelled since the last call, in its own space. */
sconce_status sconce_take_root_motion(sconce_scene* scene, sconce_handle placement, sconce_vec3* travel);
/* Both are in seconds into the clip. */
sconce_status sconce_playback_get_time(sconce_scene* scene, sconce_handle playback, double* seconds);
sconce_status sconce_playback_seek(sconce_scene* scene, sconce_handle playback, double seconds);
sconce_status sconce_playback_set_speed(sconce_scene* scene, sconce_handle playback, float speed);
sconce_status sconce_playback_set_weight(sconce_scene* scene, sconce_handle playback, float weight);
/* For an additive clip, as the reference_ fields of sconce_play_options. */
sconce_status sconce_playback_set_reference(sconce_scene* scene, sconce_handle playback, const char* clip,
                                            double seconds, int is_bind_pose);
/* 1 once a clip that plays once has reached its end, or the playback is gone. */
int sconce_playback_ended(sconce_scene* scene, sconce_handle playback);

/* Events */

/* Marks a time in a clip, in seconds, on every placed copy. */
sconce_status sconce_model_add_event(sconce_scene* scene, sconce_handle model, const char* clip, double time,
                                     const char* name);

typedef struct sconce_clip_event {
  const char* name;       /* It holds until the next sconce_list_events on that scene. */
  sconce_handle playback; /* As sconce_play gave it. It may have stopped since. */
  float weight;           /* The clip's, times how far it had faded in. */
} sconce_clip_event;

/* Those that the last sconce_scene_advance passed, in order. */
sconce_status sconce_list_events(sconce_scene* scene, sconce_handle placement, sconce_clip_event* events,
                                 size_t capacity, size_t* count);

SCONCE_END_C
/* NOLINTEND(modernize-use-using) */

#endif
