#version 460
// samples textures
// A thread for each queued ray: gives it the sky, or queues its hit.
#include "render/gi/ray_queue.glsl"

layout(local_size_x = kRayGroupSize) in;
READS(kBindingRayOrder, uint orderedCount; uint order[]);
WRITES(kBindingQueuedHits, QueuedHit queuedHits[]);

void main() {
  if (queuedPlace() >= rayQueues.rays.count) return;
  uint place = queuedPlace() < orderedCount ? order[queuedPlace()] : queuedPlace();
  TracedRay ray = queuedRayAt(place);
  TracedHit traced = traceRay(ray, kHitOpaque);
  if (traced.instance != kNone) {
    uint hit;
    ENQUEUE(rayQueues.hits, kRayGroupSize, hit);
    queuedHits[hit] = QueuedHit(traced.corners, place, traced.weights, 0, 0);
    queuedRays[place].distance = traced.distance;
    queuedRays[place].instance = traced.instance;
  }
  vec3 tint = tintBefore(ray, traced, queuedRays[place].width);
  queuedRays[place].tint = packRadiance(tint);
  if (traced.instance == kNone) queuedRays[place].radiance = tint * skyAlong(ray, queuedRays[place].spread);
}
