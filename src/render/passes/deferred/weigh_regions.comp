#version 460
// Deals out the lights that may reach each region, and finds below what illuminance they count as faint there.
#include "render/common/random.glsl"
#include "render/lights/view_lights.glsl"
#include "render/passes/deferred/deferred_types.h"
#include "render/passes/deferred/region_span.glsl"

PUSH(FaintPush);
READS(kBindingCounters, Counters counters);
WRITES(kBindingFaintRegions, FaintRegion faintRegions[]);
WRITES(kBindingFaintLists, uint faintLists[]);

// Up to the first of these many lights at a point all are exact. By the second the threshold has come in fully.
const float kFewLightsAtAPoint = 32.0, kManyLightsAtAPoint = 48.0;
// A light is exact if its root is this share of the sum of all lights' roots. So no more than that many can be; about a
// fifth as many are, if they are spread over a floor.
const float kMostExactLights = X(64) ? 64.0 : X(128) ? 160.0 : 96.0;
// Past this many lights a region keeps a random share of them, which leaves its lists room.
const uint kMostDealtLights = 1400;

shared uint lengths[kFaintListCount], dealt[kFaintListCount][kFaintListWords - 1];
shared uint total;
shared uint probes[16];  // A pixel of each tile, plus 1.
shared vec2 sums[16][kFaintListCount];

void deal(DepthSpan span, float keptShare) {
  uint end = frame.sunCount + counters.viewLights, seed = hashOf(ivec2(gl_WorkGroupID.xy), push.seed);
  for (uint slot = frame.sunCount + gl_LocalInvocationIndex; slot < end; slot += 256) {
    ViewLight light = viewLightAt(slot);
    if (unitOf(hashOf(light.index + seed)) > keptShare || !mayLightSpan(span, regionMiddle(), kRegionSize, light, 0.0)) continue;
    // By its index in the scene, which holds from frame to frame. Lights that follow each other go to different lists.
    uint list = (light.index + hashOf(light.index / kFaintListCount)) % kFaintListCount, place = atomicAdd(lengths[list], 1);
    if (place < kFaintListWords - 1) dealt[list][place] = slot;
    atomicAdd(total, 1);
  }
}

// How many of a list's lights reach a pixel, and the sum of the roots of their illuminances.
vec2 weigh(uint list, ivec2 pixel) {
  ShadingPoint point = shadingPointOf(receiverAt(pixel, depthAt(pixel)));
  vec2 sum = vec2(0);
  for (uint place = 0; place < min(lengths[list], kFaintListWords - 1); ++place) {
    ViewLight light = viewLightAt(dealt[list][place]);
    LightSample incident = sampleLight(light, point.position);
    if (mayLight(light, incident, point)) sum += vec2(1, sqrt(luxOf(light, incident)));
  }
  return sum;
}

void main() {
  uint thread = gl_LocalInvocationIndex, region = gl_WorkGroupID.y * frame.regions.x + gl_WorkGroupID.x;
  if (thread < 16) probes[thread] = 0;
  ivec2 shown;
  DepthSpan span = measureRegion(shown);
  uvec2 tile = gl_LocalInvocationID.xy / 4;
  if (shown.x >= 0) atomicMax(probes[4 * tile.y + tile.x], (shown.x | (shown.y << 16)) + 1);

  float weight = 1.0;
  for (uint round = 0;; ++round) {
    if (thread < kFaintListCount) lengths[thread] = total = 0;
    barrier();
    deal(span, 1.0 / weight);
    barrier();
    if (round == 1 || total <= kMostDealtLights) break;
    weight = float(total) / kMostDealtLights;
    barrier();
  }

  uint list = thread / 16, probe = probes[thread % 16] - 1, length = min(lengths[list], kFaintListWords - 1);
  uint start = (region * kFaintListCount + list) * kFaintListWords;
  for (uint word = thread % 16; word <= length; word += 16) faintLists[start + word] = word == 0 ? length : dealt[list][word - 1];
  sums[thread % 16][list] = probe != kNone && total > kFewLightsAtAPoint ? weigh(list, ivec2(probe & 0xFFFFu, probe >> 16)) : vec2(0);
  barrier();
  if (thread != 0) return;

  float roots = 0.0, count = 0.0;
  for (uint i = 0; i < 16; ++i) {
    vec2 sum = vec2(0);
    [[unroll]] for (uint k = 0; k < kFaintListCount; ++k) sum += weight * sums[i][k];
    roots += smoothstep(kFewLightsAtAPoint, kManyLightsAtAPoint, sum.x) * sum.y / kMostExactLights;
    count += probes[i] != 0 ? 1.0 : 0.0;
  }
  faintRegions[region] = FaintRegion(min(square(roots / max(count, 1.0)), kHuge), min(count, 1.0), weight, 0.0);
}
