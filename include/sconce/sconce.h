/* Sconce's C API, in C99. It mirrors the C++ headers, which say more of each call. Space is glTF's: right-handed,
 * +Y up, metres and radians; cameras and lights point along their local -Z. Text is UTF-8.
 *
 * Errors     A call that can fail returns a status, and sconce_last_error tells the cause. It then has changed
 *            nothing. No exception leaves the library.
 * Ownership  Destroy all that you create, in any order. Objects in a scene are plain numbers that need no release;
 *            one whose object is gone gives SCONCE_STALE_HANDLE. An object always has the same number.
 * Threads    Use a scene with its renderers and views from one thread at a time. Any thread may load an
 *            asset or make the sconce_debug_ calls, and different scenes share nothing.
 * Lists      A call with `capacity` writes that many elements at most, and tells in `count` how many there are. One
 *            with an `index` gives null for a name from the first index beyond the last.
 * Text       What a call on a scene gives holds until the next that gives text, unless it says otherwise.
 * Structs    Those that start with `size` may grow. Fill one with SCONCE_DEFAULTS, also if a call is to write to it.
 *            A null pointer to one stands for the defaults. Text and arrays are copied.
 *
 *     sconce_light_desc lamp;
 *     SCONCE_DEFAULTS(light_desc, &lamp);
 *     lamp.intensity = 50;
 */
#ifndef SCONCE_SCONCE_H
#define SCONCE_SCONCE_H

#include <sconce/c/animation.h>
#include <sconce/c/collision.h>
#include <sconce/c/core.h>
#include <sconce/c/debug.h>
#include <sconce/c/decals.h>
#include <sconce/c/effects.h>
#include <sconce/c/fog.h>
#include <sconce/c/layers.h>
#include <sconce/c/level.h>
#include <sconce/c/lights.h>
#include <sconce/c/models.h>
#include <sconce/c/overlay.h>
#include <sconce/c/particles.h>
#include <sconce/c/poses.h>
#include <sconce/c/queries.h>
#include <sconce/c/renderer.h>
#include <sconce/c/scene.h>
#include <sconce/c/surfaces.h>

#endif
