#version 460
// samples textures
// A thread for each of the rays that a queued cell aims at emitters.
#include "render/gi/emitters.glsl"
#include "render/gi/link.glsl"
#include "render/gi/slot_queues.glsl"
#include "render/tracing/tint.glsl"

WRITES(kBindingCellLinks, uint links[]);

void main() {
  uint number = queuedPlace() % kCellEmitterRays;
  if (queuedPlace() / kCellEmitterRays >= cacheWork.queues.links.count) return;
  uint slot = queuedSlot(kQueueOfLinks, queuedPlace() / kCellEmitterRays);
  GiCell cell = cellAt(slot);
  vec3 origin = rayStartOf(cell), normal = normalOf(cell);
  vec4 point = fract(unpackUnorm4x8(hashOf(cell.key + 1)) + vec4(0.25, 0.8192, 0.671, 0.5497) * number);
  float rest = totalEmitterWeight(origin, normal) * min(point.x, 0.999);
  uint chosen = kNone;
  for (uint i = 0; i < kListedEmitters && rest >= 0.0; ++i) {
    float weight = emitterWeight(cacheWork.emitters[i], origin, normal);
    if (weight > 0.0) chosen = i;
    rest -= weight;
  }
  if (chosen == kNone || ((cell.dueLinks >> number) & 1u) == 0) return;

  ListedEmitter emitter = cacheWork.emitters[chosen];
  vec3 along = emitter.center + emitter.halfSize * (1.99 * point.yzw - 0.995) - origin;
  TracedRay ray = TracedRay(origin, length(along) + 2.0 * length(emitter.halfSize), safeNormalize(along), marginFor(cell.size));
  TracedHit traced = traceRay(ray, kHitOpaque);
  if (traced.instance != emitter.instance) return;
  HitSurface hit = surfaceHit(ray, traced, 0.5 * length(emitter.halfSize));
  bidForEmitter(hit);
  uint first = kLinkWords * slot + 2 * (kCellLinks + number);
  links[first] = hit.surface.material;
  vec3 tint = traceTint(TracedRay(origin, traced.distance, ray.direction, ray.margin), cell.size);
  links[first + 1] = packRadiance(tint * hit.emissiveShare * shareOfEmitterRay(emitter.instance, ray, normal));
}
