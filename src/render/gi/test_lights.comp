#version 460
// samples textures
// A thread for each light of each queued cell: traces its shadow ray. A sun's patches are bright and sharp, so
// it is tried at several points of the cell.
#define WRITES_CELLS
#include "render/common/directions.glsl"
#include "render/common/random.glsl"
#include "render/gi/cell_lights.glsl"
#include "render/gi/slot_queues.glsl"
#include "render/shading/light_ray.glsl"

WRITES(kBindingCacheWork, CacheWork cacheWork);

void main() {
  const uint kPerCell = kCellLights + kCellSunRays, kPerGroup = kRayGroupSize / kPerCell;
  uint member = gl_LocalInvocationIndex / kPerCell, place = queuedGroup() * kPerGroup + member, number = gl_LocalInvocationIndex % kPerCell;
  if (queuedPlace() == 0) cacheWork.counts.rays += cacheWork.queues.lightTests.count * (kCellLights + cellSunRays());
  if (member >= kPerGroup || place >= cacheWork.queues.lightTests.count || number >= kCellLights + cellSunRays()) return;
  uint slot = queuedSlot(kQueueOfLights, place), listed = number < kCellLights ? cells[slot].lights[number] : 0;
  if (listed == kNone) return;
  bool sun = number >= kCellLights;
  ViewLight light = sun ? viewLightAt((number - kCellLights) % cellSunCount()) : sceneLight(indexOfListed(listed));
  GiCell cell = cellAt(slot);
  vec3 start = rayStartOf(cell);
  if (sun && kHasShadows) {
    vec2 corner = (vec2(number % 4, (0x8Du >> (2 * (number % 4))) & 3u) - 1.5) / 4.0;
    vec3 along = cell.toSurface + basisAround(normalOf(cell)) * vec3(corner, 0.03) * cell.size;
    if (traceVisibility(TracedRay(anchorOf(cell), 1.01 * length(along), safeNormalize(along), marginFor(cell.size)), kHitOpaque)) start = anchorOf(cell) + along;
  }
  // Visibility is one bit, so a tinted shadow is rounded at random.
  float share = dot(traceLight(light, start, marginFor(cell.size), cell.size, sun), vec3(1.0 / 3.0));
  if (share > unitOf(hashOf(cell.key + number))) atomicOr(cells[slot].seenLights, 1u << number);
}
