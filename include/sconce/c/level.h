/* Rooms joined by doors, which lock while the player is in a room with living enemies, and show it with light. */
#ifndef SCONCE_C_LEVEL_H
#define SCONCE_C_LEVEL_H

#include <sconce/c/collision.h>
#include <sconce/c/scene.h>

/* NOLINTBEGIN(modernize-use-using) */
SCONCE_BEGIN_C

typedef struct sconce_room_desc {
  const char* name;
  size_t volume_count;
  const sconce_box* volumes; /* World space. Together they are the room. */
  int32_t enemies;           /* Alive at the start. */
} sconce_room_desc;

typedef struct sconce_door_desc {
  const char* name;
  const char* from;     /* A room. */
  const char* to;       /* Another. With none the door is a dud: dark, and never open. */
  sconce_vec3 position; /* The middle of the sill. */
  float yaw;            /* Radians about +Y. At 0 the way through is along Z. */
  sconce_vec3 size;     /* Width, height and thickness, in metres. */
  sconce_handle leaf;   /* A node that rises as the door opens, or 0. */
} sconce_door_desc;

/* Rooms and doors are known by their indices. The player starts in the first room. */
typedef struct sconce_level_desc {
  size_t size;
  size_t room_count;
  const sconce_room_desc* rooms;
  size_t door_count;
  const sconce_door_desc* doors;
  size_t solid_count;
  const sconce_solid* solids;
} sconce_level_desc;
void sconce_level_desc_defaults(sconce_level_desc* desc, size_t size);

typedef struct sconce_door_palette {
  sconce_color locked, unlocked;
  float pulse_depth, pulse_frequency, pulse_phase; /* Of a locked door's lights. */
} sconce_door_palette;

/* Orange and blue, which every common kind of colour blindness tells apart. */
void sconce_color_blind_palette(sconce_door_palette* palette);

typedef struct sconce_level_options {
  size_t size;
  sconce_door_palette palette;
  float light_intensity; /* Candela. */
  float fade_seconds;
  float open_distance; /* Metres. */
  float open_seconds;
  sconce_log_function log;
  void* log_user;
} sconce_level_options;
void sconce_level_options_defaults(sconce_level_options* options, size_t size);

/* It adds spotlights to its scene, and removes them when it goes. Use it on the scene's thread. */
typedef struct sconce_level sconce_level;

sconce_status sconce_level_create(sconce_scene* scene, const sconce_level_desc* desc,
                                  const sconce_level_options* options, sconce_level** level);
/* Makes one of the rooms, doors and solids that a placed file marks with `extras`. */
sconce_status sconce_level_read(sconce_scene* scene, sconce_handle placement, const sconce_level_options* options,
                                sconce_level** level);
void sconce_level_destroy(sconce_level* level);

/* What was added to a level that streams: the level's index for each room, door and solid. The arrays hold until the
 * next part is added. */
typedef struct sconce_level_part {
  uint64_t id;
  size_t room_count, door_count, solid_count;
  const size_t *rooms, *doors, *solids;
} sconce_level_part;

/* Doors may name the rooms of other parts, and are duds while either room is missing. */
sconce_status sconce_level_add(sconce_level* level, sconce_scene* scene, const sconce_level_desc* desc,
                               sconce_level_part* part);
sconce_status sconce_level_add_placement(sconce_level* level, sconce_scene* scene, sconce_handle placement,
                                         sconce_level_part* part);
/* By its id. Its rooms and doors are listed with empty names until their indices are used again. */
sconce_status sconce_level_remove(sconce_level* level, uint64_t part);

/* These list what it was given, and what is wrong with that. `name` or `line` is null from the first index beyond.
 * What they point to holds until the level next changes. */
sconce_status sconce_level_room(sconce_level* level, size_t index, sconce_room_desc* room);
sconce_status sconce_level_door(sconce_level* level, size_t index, sconce_door_desc* door);
sconce_status sconce_level_warning(sconce_level* level, size_t index, const char** line);

/* Its walls and its shut doors. They go with the level, and destroying them does nothing. */
sconce_status sconce_level_get_solids(sconce_level* level, sconce_solids** solids);

/* The player has come into a room; its doors have shut on the player; its last enemy has died. */
enum { SCONCE_LEVEL_ENTERED = 0, SCONCE_LEVEL_LOCKED = 1, SCONCE_LEVEL_CLEARED = 2 };

typedef struct sconce_level_event {
  int32_t type; /* A SCONCE_LEVEL_ value. */
  size_t room;
} sconce_level_event;

/* Follows the player: locks and unlocks, moves doors, and changes their lights. */
sconce_status sconce_level_update(sconce_level* level, sconce_sphere player, float seconds);
/* What the last update found to have happened, in order. */
sconce_status sconce_level_list_events(sconce_level* level, sconce_level_event* events, size_t capacity, size_t* count);

#define SCONCE_NO_ROOM SIZE_MAX
/* The room that the player was last in, and the first that holds a point; or SCONCE_NO_ROOM. */
sconce_status sconce_level_get_current_room(sconce_level* level, size_t* room);
sconce_status sconce_level_get_room_at(sconce_level* level, sconce_vec3 point, size_t* room);

sconce_status sconce_level_get_enemies(sconce_level* level, size_t room, int32_t* count);
sconce_status sconce_level_set_enemies(sconce_level* level, size_t room, int32_t count);

enum { SCONCE_DOOR_DUD = 0, SCONCE_DOOR_LOCKED = 1, SCONCE_DOOR_UNLOCKED = 2 };

/* A SCONCE_DOOR_ value; and from 0, shut, to 1. */
sconce_status sconce_level_get_door_state(sconce_level* level, size_t door, int32_t* state);
sconce_status sconce_level_get_door_opening(sconce_level* level, size_t door, float* opening);
sconce_status sconce_level_list_door_lights(sconce_level* level, size_t door, sconce_handle* lights, size_t capacity,
                                            size_t* count);
sconce_status sconce_level_set_palette(sconce_level* level, const sconce_door_palette* palette);

/* For sconce_renderer_set_fixed_lights: the 16 at most that matter in a room. */
sconce_status sconce_level_list_fixed_lights(sconce_level* level, sconce_scene* scene, size_t room,
                                             sconce_handle* lights, size_t capacity, size_t* count);

SCONCE_END_C
/* NOLINTEND(modernize-use-using) */

#endif
