#version 460
// samples textures
// A thread for each link of each queued cell. A link's ray is always the same, so a still scene has still light.
#define WRITES_CELLS
#include "render/common/directions.glsl"
#include "render/gi/emitters.glsl"
#include "render/gi/link.glsl"
#include "render/gi/slot_queues.glsl"
#include "render/tracing/tint.glsl"

WRITES(kBindingCellLinks, uint links[]);

void main() {
  uint number = queuedPlace() % kCellLinks;
  if (queuedPlace() == 0) cacheWork.counts.rays += cacheWork.queues.links.count * kCellLinks;
  if (queuedPlace() / kCellLinks >= cacheWork.queues.links.count) return;
  uint slot = queuedSlot(kQueueOfLinks, queuedPlace() / kCellLinks), key = cells[slot].key;
  if (((cells[slot].dueLinks >> number) & 1u) == 0) return;

  vec2 point = fract(vec2(number, 7 * number) / kCellLinks + vec2(unitOf(hashOf(key)), unitOf(hashOf(~key))));
  vec3 normal = normalize(unpackDirection32(cells[slot].normal));
  TracedRay ray = TracedRay(rayStartOf(cellAt(slot)), kHuge, cosineDirection(normal, point), marginFor(cells[slot].size));
  TracedHit traced = traceRay(ray, kHitOpaque);
  float random = 0.999 * fract(unitOf(key * 0x9E3779B1u) + 0.618034 * number);
  vec3 tint = traceTint(TracedRay(ray.origin, traced.distance, ray.direction, ray.margin), cells[slot].size);
  uint first = kLinkWords * slot, link = slot;
  if (traced.instance == kNone) {
    links[first + kCellLinks + number] = dot(tint, vec3(1.0 / 3.0)) > random ? kLinkToSky | packDirection24(ray.direction) : 0;
  } else {
    // The emitter is stored first, so that it holds no registers while the ray to the cell is traced.
    HitSurface hit = surfaceHit(ray, traced, 0.4 * traced.distance);
    bidForEmitter(hit);
    if (hit.surface.emissive != vec3(0)) hit.emissiveShare *= shareOfEmitterRay(traced.instance, ray, normal);
    links[first + kCellLinks + number] = packEmitter(hit.surface.material, tint * hit.emissiveShare, random);
    vec3 albedo = tint * bounceAlbedo(hit.surface);
    FoundCell found = findCell(hit, max(cells[slot].expiry - cache.update, kLifeLostPerLink) - kLifeLostPerLink);
    if (found.claimed) atomicOr(cells[slot].dueLinks, 1u << (kCellLinks + number));
    link = packLink(found.slot != kNone ? found.slot : slot, albedo, random);
  }
  links[first + number] = link;
  if (number < kCellEmitterRays) links[first + 2 * (kCellLinks + number)] = kNone;
}
