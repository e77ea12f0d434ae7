// Rays that wait for the light that comes back along them.
#ifndef SCONCE_RAY_QUEUE_TYPES_H
#define SCONCE_RAY_QUEUE_TYPES_H

#include "render/common/bindings.h"
#include "render/common/queue_types.h"

SHARED_BEGIN

const uint kBindingQueuedRays = kGiBindings + 5;
const uint kBindingQueuedHits = kOwnBindings;
// The first rays may be traced in another order. This has how many, and then their places.
const uint kBindingRayOrder = kOwnBindings + 11;

struct RayQueues {
  QueueHead rays, hits;
};

struct QueuedRay {
  vec3 origin;  // Relative. Once its hit is known, the air before that.
  float margin;
  vec3 direction;
  float width;  // Metres, at the origin.
  float spread, random;
  uint tint;  // Packed.

  // The rest is its IncomingLight.
  uint lampCell;  // Whose lamps light the hit; kNone if it has none.
  vec3 radiance;
  float distance;
  uint instance, cell;
  uint albedo, emissiveShare;  // Packed.
};
SHARED_SIZE(QueuedRay, 80)

struct QueuedHit {
  uvec3 corners;
  uint ray;
  vec2 weights;
  uint normal, faceNormal;
};
SHARED_SIZE(QueuedHit, 32)

SHARED_END
#endif
