/* Errors, the version, and plain values. <sconce/sconce.h> has the rules of the C API. */
#ifndef SCONCE_C_CORE_H
#define SCONCE_C_CORE_H

#include <stddef.h>
#include <stdint.h>

/* Around the declarations of each header: they have C's linkage, and the shared library exports them. */
#if defined(__GNUC__) && !defined(_WIN32)
#define SCONCE_BEGIN_EXPORTS _Pragma("GCC visibility push(default)")
#define SCONCE_END_EXPORTS _Pragma("GCC visibility pop")
#else
#define SCONCE_BEGIN_EXPORTS
#define SCONCE_END_EXPORTS
#endif
#ifdef __cplusplus
#define SCONCE_BEGIN_C SCONCE_BEGIN_EXPORTS extern "C" {
#define SCONCE_END_C \
  }                  \
  SCONCE_END_EXPORTS
#else
#define SCONCE_BEGIN_C SCONCE_BEGIN_EXPORTS
#define SCONCE_END_C SCONCE_END_EXPORTS
#endif

/* NOLINTBEGIN(modernize-use-using) */
SCONCE_BEGIN_C

/* Errors and version */

typedef enum sconce_status {
  SCONCE_OK = 0,
  SCONCE_INVALID_ARGUMENT = 1, /* A null pointer, a value out of range or not finite, or an unknown name. */
  SCONCE_STALE_HANDLE = 2,     /* The handle is 0, of another kind or scene, or its object is gone. */
  SCONCE_BAD_FILE = 3,         /* A file is missing, malformed, unsupported or cannot be written. */
  SCONCE_NO_DEVICE = 4,        /* No Vulkan device has what Sconce needs. */
  SCONCE_OUT_OF_MEMORY = 5,    /* On the host or on the device. */
  SCONCE_DEVICE_FAULT = 6,     /* Make a new renderer. */
  SCONCE_INTERNAL_ERROR = 7,   /* A fault of Sconce, or an exception from a callback. */
  SCONCE_CANCELLED = 8         /* A load was stopped by sconce_cancel_request. */
} sconce_status;

/* One line on this thread's last failed call. It holds until the next one fails. */
const char* sconce_last_error(void);
/* Of the library that is running, such as "0.2.0". */
const char* sconce_version(void);

/* Hears warnings and errors that no call can return. Where it is null, they go to standard error. `user`
 * must stay valid as long as the renderer or effect that it was given to. */
typedef void (*sconce_log_function)(void* user, int is_error, const char* line);

/* Sets every field of a sconce_<type>, and its size. */
#define SCONCE_DEFAULTS(type, pointer) sconce_##type##_defaults(pointer, sizeof(sconce_##type))

/* Values */

/* A point of a picture or a texture. */
typedef struct sconce_vec2 {
  float x, y;
} sconce_vec2;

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

/* An axis-aligned box. */
typedef struct sconce_box {
  sconce_vec3 min, max;
} sconce_box;

typedef struct sconce_sphere {
  sconce_vec3 center;
  float radius;
} sconce_sphere;

/* Its direction may have any length but 0: distances along it are in metres. */
typedef struct sconce_ray {
  sconce_vec3 origin, direction;
} sconce_ray;

/* Stands at `eye` and faces `target`, with +Y up. */
sconce_status sconce_look_at(sconce_vec3 eye, sconce_vec3 target, sconce_transform* transform);
/* Likewise, with +Y as near to `up` as can be. */
sconce_status sconce_look_at_with_up(sconce_vec3 eye, sconce_vec3 target, sconce_vec3 up, sconce_transform* transform);
/* Anticlockwise when the axis points at the viewer. */
sconce_status sconce_rotation_about(sconce_vec3 axis, float radians, sconce_quat* rotation);

/* Files from the host */

/* A file that Sconce has asked for. It holds for the call of the sconce_read_function that it was given to. */
typedef struct sconce_file sconce_file;
/* Takes the place of the file system. It appends the file's bytes and returns 1, or returns 0 if there is none. */
typedef int (*sconce_read_function)(void* user, const char* path, sconce_file* file);
/* If this fails, so does the call that asked for the file. */
sconce_status sconce_file_append(sconce_file* file, const void* bytes, size_t count);

/* The host's job system */

typedef struct sconce_job sconce_job;
/* Takes the place of Sconce's own threads. It is called from any thread, and has the job run exactly once, on any
 * thread, now or later. Sconce never waits for a job that has not started. */
typedef void (*sconce_job_function)(void* user, sconce_job* job);
/* Runs it, and frees it. */
void sconce_job_run(sconce_job* job);

SCONCE_END_C
/* NOLINTEND(modernize-use-using) */

#endif
