#version 460
// Splits the lights that may reach each region into lists, and finds below what illuminance they count as faint there.
#include "render/common/random.glsl"
#include "render/lights/view_lights.glsl"
#include "render/passes/deferred/deferred_types.h"
#include "render/passes/deferred/region_span.glsl"
#include "render/passes/gbuffer/read_layers.glsl"

PUSH(FaintPush);
READS(kBindingCounters, Counters counters);
WRITES(kBindingFaintRegions, FaintRegion faintRegions[]);
WRITES(kBindingFaintLists, uint faintLists[]);

// With fewer lights than this at a point all are exact, and by twice as many the threshold has come in fully.
const float kFewLightsAtAPoint = 10.0;
// The lights that together give no more than this share are faint; less in a small picture, where the filter blurs
// more.
// So are all but the brightest few: fewer where hundreds reach a point, since the shadows of so many blend anyway.
const float kFaintShare = 0.27;
const float kMaxExactLights = 24.0, kMaxExactOfHundreds = 8.0;
// Past this many lights a region keeps a random share of them, which leaves its lists room.
const uint kMaxDealtLights = 1200;

shared uint lengths[kFaintListCount], dealt[kFaintListCount][kFaintListWords - 1];
shared uint total;
shared uint probes[16];  // A pixel of each tile, plus 1.
// For each probe and each octave of illuminance, in sixteenths: how many lights it has; in the high half, times their
// cosines.
const int kOctaves = 96, kMinOctave = -48;
shared uint histograms[kOctaves][16];
shared vec2 findings[16];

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

void weigh(uint list, uint probe, ivec2 pixel) {
  ShadingPoint point = layeredPointOf(receiverAt(pixel, depthAt(pixel)));
  for (uint place = 0; place < min(lengths[list], kFaintListWords - 1); ++place) {
    ViewLight light = viewLightAt(dealt[list][place]);
    LightSample incident = sampleLight(light, point.position);
    if (!mayLight(light, incident, point)) continue;
    // Shared between two octaves, so that the threshold moves smoothly.
    float octave = clamp(log2(luxOf(light, incident)) - kMinOctave, 0.0, kOctaves - 1.001);
    vec2 sixteenths = 16.0 * vec2(1, saturate(abs(dot(incident.towards, point.normal))));
    uvec2 whole = uvec2(sixteenths + 0.5), upper = uvec2(sixteenths * fract(octave) + 0.5), lower = whole - upper;
    atomicAdd(histograms[int(octave)][probe], lower.x | (lower.y << 16));
    atomicAdd(histograms[int(octave) + 1][probe], upper.x | (upper.y << 16));
  }
}

// Lights, and the lux that they give.
vec2 octaveAt(uint probe, int octave) {
  uint bits = histograms[octave][probe];
  return vec2(bits & 0xFFFFu, float(bits >> 16) * powerOfTwo(octave + kMinOctave)) / 16.0;
}

// The square root of a probe's threshold, and the share of its light that is below that.
vec2 thresholdOf(uint probe, float weight) {
  vec2 all = vec2(0), below = vec2(0);
  for (int octave = 0; octave < kOctaves; ++octave) all += octaveAt(probe, octave);
  float count = all.x * weight, most = mix(kMaxExactLights, kMaxExactOfHundreds, smoothstep(48.0, 160.0, count));
  if (count <= kFewLightsAtAPoint || all.y == 0.0) return vec2(0);
  vec2 wanted = vec2(all.x - most / weight, kFaintShare * min(sqrt(frame.size.y / 1080.0), 1.0) * all.y);
  float threshold = 0.0, faint = 0.0;
  for (int octave = 0; octave < kOctaves && any(lessThan(below, wanted)); ++octave) {
    vec2 here = octaveAt(probe, octave), parts = clamp((wanted - below) / max(here, 1e-30), 0.0, 1.0);
    threshold = octave + max(parts.x, parts.y);
    faint = below.y + here.y * max(parts.x, parts.y);
    below += here;
  }
  float fadeIn = smoothstep(kFewLightsAtAPoint, 2.0 * kFewLightsAtAPoint, count);
  return fadeIn * vec2(exp2(0.5 * (threshold + kMinOctave)), faint / all.y);
}

void main() {
  uint thread = gl_LocalInvocationIndex, region = gl_WorkGroupID.y * frame.regions.x + gl_WorkGroupID.x;
  if (thread < 16) probes[thread] = 0;
  [[unroll]] for (uint i = 0; i < kOctaves / 16; ++i) histograms[16 * i + thread / 16][thread % 16] = 0;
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
    if (round == 1 || total <= kMaxDealtLights) break;
    weight = float(total) / kMaxDealtLights;
    barrier();
  }

  uint probe = probes[thread % 16] - 1;
  for (uint list = thread / 16; list < kFaintListCount; list += 16) {
    uint start = (region * kFaintListCount + list) * kFaintListWords, length = min(lengths[list], kFaintListWords - 1);
    for (uint word = thread % 16; word <= length; word += 16) faintLists[start + word] = word == 0 ? length : dealt[list][word - 1];
    if (probe != kNone && total > kFewLightsAtAPoint) weigh(list, thread % 16, ivec2(probe & 0xFFFFu, probe >> 16));
  }
  barrier();
  if (thread < 16) findings[thread] = thresholdOf(thread, weight);
  barrier();
  if (thread != 0) return;

  vec3 sum = vec3(0);
  [[unroll]] for (uint i = 0; i < 16; ++i) sum += vec3(findings[i], probes[i] != 0 ? 1.0 : 0.0);
  vec2 mean = sum.xy / max(sum.z, 1.0);
  faintRegions[region] = FaintRegion(square(mean.x), min(sum.z, 1.0) * weight, clamp(uint(7.0 * mean.y) + 1, 1, 4), 0);
}
