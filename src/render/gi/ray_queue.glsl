// `incomingLight` for many rays that are not sharp. One shader queues them, RayQueue lights them, and another reads
// that.
#ifndef SCONCE_RAY_QUEUE_GLSL
#define SCONCE_RAY_QUEUE_GLSL

#include "render/gi/incoming_light.glsl"
#include "render/gi/ray_queue_types.h"

WRITES(kBindingQueuedRays, RayQueues rayQueues; QueuedRay queuedRays[]);

// Returns its place. The queue must have room.
uint queueRay(TracedRay ray, float width, float spread, float random) {
  uint place;
  ENQUEUE(rayQueues.rays, kRayGroupSize, place);
  queuedRays[place] = QueuedRay(ray.origin, ray.margin, ray.direction, width, spread, random, 0, kNone, vec3(0), kHuge, kNone, kNone,
                                packRadiance(vec3(0)), packRadiance(vec3(0)));
  return place;
}

TracedRay queuedRayAt(uint place) { return TracedRay(queuedRays[place].origin, kHuge, queuedRays[place].direction, queuedRays[place].margin); }

IncomingLight lightOfQueuedRay(uint place) {
  QueuedRay ray = queuedRays[place];
  return IncomingLight(min(ray.radiance, kHuge), ray.distance, ray.instance, unpackRadiance(ray.emissiveShare), unpackRadiance(ray.albedo), ray.cell,
                       ray.instance == kNone || ray.lampCell != kNone);
}

#endif
