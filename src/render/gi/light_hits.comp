#version 460
// samples textures
// A thread for each queued hit: adds what it reflects of the lights to its ray.
#include "render/gi/ray_queue.glsl"

layout(local_size_x = kRayGroupSize) in;
READS(kBindingQueuedHits, QueuedHit queuedHits[]);

void main() {
  if (queuedPlace() >= rayQueues.hits.count) return;
  QueuedHit queued = queuedHits[queuedPlace()];
  QueuedRay ray = queuedRays[queued.ray];
  HitSurface hit = HitSurface(ray.origin, normalize(unpackDirection32(queued.normal)), unpackDirection32(queued.faceNormal), -ray.direction, 0.0, 0.0,
                              SurfacePoint(0, ray.instance, false, vec3(0), vec3(0), 0.0, 1.0, 1.0), vec3(0));
  vec3 radiance = directLightAtHit(hit, unpackRadiance(ray.albedo), ray.lampCell, ray.margin, ray.width, ray.random, false);
  queuedRays[queued.ray].radiance += radiance;
}
