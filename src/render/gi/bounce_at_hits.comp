#version 460
// samples textures
// A thread for each queued hit: gives its ray what the surface emits, and what it reflects of the cache's light.
#include "render/gi/ray_queue.glsl"

layout(local_size_x = kRayGroupSize) in;
WRITES(kBindingQueuedHits, QueuedHit queuedHits[]);

void main() {
  if (queuedPlace() == 0) cacheWork.counts.rays += rayQueues.rays.count;
  if (queuedPlace() >= rayQueues.hits.count) return;
  QueuedHit queued = queuedHits[queuedPlace()];
  uint place = queued.ray;
  QueuedRay ray = queuedRays[place];
  float width = ray.width + ray.spread * ray.distance;
  HitSurface hit = surfaceHit(queuedRayAt(place), TracedHit(queued.corners, ray.instance, queued.weights, ray.distance, 0), width);
  bidForEmitter(hit);
  // All of this is stored first, so that it holds no registers while the ray to the cell is traced.
  vec3 tint = unpackRadiance(ray.tint), albedo = tint * bounceAlbedo(hit.surface);
  queuedHits[queuedPlace()].normal = packDirection32(hit.normal);
  queuedHits[queuedPlace()].faceNormal = packDirection32(hit.faceNormal);
  queuedRays[place].origin = airBefore(hit, 0.0);
  queuedRays[place].width = width;
  queuedRays[place].albedo = packRadiance(albedo);
  queuedRays[place].emissiveShare = packRadiance(tint * hit.emissiveShare);
  queuedRays[place].radiance = tint * hit.surface.emissive;

  FoundCell found = findCell(hit, kCellLife);
  queuedRays[place].cell = found.slot;
  queuedRays[place].lampCell = found.nearby;
  if (found.slot != kNone) queuedRays[place].radiance += albedo * lightOfCell(kPlaneIndirect, found.slot).rgb / kPi;
}
