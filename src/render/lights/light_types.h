// The lights of one frame.
#ifndef SCONCE_LIGHT_TYPES_H
#define SCONCE_LIGHT_TYPES_H

#include "render/common/frame_types.h"

SHARED_BEGIN

const uint kBindingViewLights = kLightBindings;
const uint kBindingLightsReached = kLightBindings + 1;  // A word for each view light, of these bits:
const uint kLightReached = 1;                           // Ignoring shadows, it lights a visible point.
const uint kLightWitnessed = 2;                         // A witness ray from a visible point has reached it.
const uint kBindingLightLists = kLightBindings + 2;
const uint kBindingLightCandidates = kOwnBindings;  // The lights or subtrees to cull.

const uint kFixedLightCount = 16;

// One of the scene's lights, as seen from the eye. The view's own list has those that survived culling, directional
// ones first.
#define VIEW_LIGHT(FIELD)                                                                       \
  FIELD(vec3, position) /* Relative. */                                                         \
  FIELD(float, range)                                                                           \
  FIELD(vec3, intensity)                                                                        \
  FIELD(float, coneOffset)                                                                      \
  FIELD(vec3, cone)            /* Its direction times the cone's scale; 0 for a point light. */ \
  FIELD(float, shadowPriority) /* 0 if it casts none. */                                        \
  FIELD(float, shadowRange)                                                                     \
  FIELD(float, sourceRadius)                                                                    \
  FIELD(uint, index) /* In the scene. */                                                        \
  FIELD(uint, flags)                                                                            \
  FIELD(vec4, bounds) /* A relative sphere around all that it reaches. */
SHARED_RECORD(ViewLight, 80, VIEW_LIGHT)

// A list is its length and then its view lights. One that overflows falls back on its parent: a tile on its region, and
// a region on all lights. So there is no cap, only a slower frame.
const uint kTileListWords = 256;
const uint kRegionListWords = 2048;

SHARED_END
#endif
