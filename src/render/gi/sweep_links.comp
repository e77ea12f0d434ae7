#version 460
// A thread for each cell: one radiosity iteration along its links. Sweeps alone would need dozens of updates to
// follow a lamp in a white room. So two bounces are worked out afresh, the rest of the series is predicted from them,
// and the cell's light changes as that prediction does.
#define WRITES_CELL_LIGHT
#include "render/gi/link.glsl"
#include "render/gi/slot_queues.glsl"
#include "render/shading/ambient_light.glsl"

layout(constant_id = 1) const uint kSweep = 0;
PUSH(SweepPush);
READS(kBindingCacheWork, CacheWork cacheWork);
READS(kBindingCellLinks, uvec4 links[]);

// The lux that the links bring of the source's, and the mean of its w. A link with no cell takes the mean of the
// others.
vec4 gather(uint slot, out float meanAlbedo) {
  vec3 sum = vec3(0), unboundAlbedo = vec3(0);
  vec4 boundLight = vec4(0);
  float bound = 0.0;
  meanAlbedo = 0.0;
  [[unroll]] for (uint i = 0; i < kCellLinks; ++i) {
    uint link = links[slot * (kLinkWords / 4) + i / 4][i % 4];
    vec3 albedo = albedoOfLink(link);
    vec4 light = lightOfCell(push.source, slotOfLink(link));
    if (slotOfLink(link) != slot && light.w > 0.0) {
      sum += albedo * light.rgb;
      boundLight += light;
      ++bound;
    } else {
      unboundAlbedo += albedo;
    }
    meanAlbedo += dot(albedo, vec3(1.0 / (3 * kCellLinks)));
  }
  boundLight /= max(bound, 1.0);
  return vec4((sum + unboundAlbedo * boundLight.rgb) / kCellLinks, boundLight.w);
}

// Lux from emissive surfaces and the sky.
vec3 emitted(uint slot) {
  vec3 sum = vec3(0);
  vec4 sky = vec4(0);
  [[unroll]] for (uint i = 0; i < kCellLinks; ++i) {
    uint link = links[slot * (kLinkWords / 4) + kCellLinks / 4 + i / 4][i % 4];
    if (link >= kLinkToSky) {
      sky += vec4(unpackDirection24(link), 1);
    } else if (link != 0) {
      sum += materials[materialOfEmitter(link)].emissive * shareOfEmitter(link);
    }
  }
  [[unroll]] for (uint i = 0; i < kCellEmitterRays; ++i) {
    uvec4 pair = links[slot * (kLinkWords / 4) + kCellLinks / 2 + i / 2];
    uvec2 aimed = i % 2 == 0 ? pair.xy : pair.zw;
    if (aimed.x != kNone) sum += materials[aimed.x].emissive * unpackRadiance(aimed.y);
  }
  if (sky.w > 0.0) sum += sky.w * ambientRadiance(safeNormalize(sky.xyz), mix(0.5, 1.0, sky.w / kCellLinks));
  return sum * (kPi / kCellLinks);
}

// If the prediction falls, the light is scaled down with it. If it rises, the difference is added.
vec3 followPrediction(uint slot, vec3 prediction) {
  vec3 old = lightOfCell(kPlanePrediction, slot).rgb, light = lightOfCell(kPlaneIndirect, slot).rgb;
  setLightOfCell(kPlanePrediction, slot, vec4(prediction, 1));
  vec3 unpredicted = 0.01 * light + 1e-30;
  return light * min((prediction + unpredicted) / (old + unpredicted), 1.0) + max(prediction - old, 0.0);
}

void main() {
  const float kFaintestLux = 1e-14, kLargestAlbedo = 0.92;
  if (queuedPlace() >= cacheWork.queues.cells.count) return;
  uint slot = queuedSlot(kQueueOfCells, queuedPlace());
  float meanAlbedo;
  vec4 gathered = gather(slot, meanAlbedo), result = vec4(0, 0, 0, 1);
  if (kSweep == kSweepFirstBounce) {
    result += vec4(gathered.rgb + emitted(slot), meanAlbedo);
  } else {
    vec3 first = lightOfCell(kPlaneFirstBounce, slot).rgb;
    result.rgb = kSweep == kSweepRelaxation ? first + gathered.rgb
                                            : followPrediction(slot, first + gathered.rgb / (1.0 - clamp(gathered.w - 1.0, 0.0, kLargestAlbedo)));
  }
  setLightOfCell(push.target, slot, vec4(min(result.rgb, kHuge) * step(kFaintestLux, result.rgb), result.w));
}
