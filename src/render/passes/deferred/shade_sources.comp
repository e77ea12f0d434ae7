#version 460
// samples textures
// Sums each pixel's lights that have a size, with no shadows, and picks a few points of theirs for rays. Pages and
// probes say which are probably all lit or all dark. That guess is a control variate, which their few rays correct, so
// a wrong one adds no bias.
#include "render/common/interleave.glsl"
#include "render/common/random.glsl"
#include "render/lights/light_pattern.glsl"
#include "render/lights/view_lights.glsl"
#include "render/passes/deferred/aim_at_source.glsl"
#include "render/passes/deferred/faint_regions.glsl"
#include "render/passes/deferred/queues.glsl"
#include "render/passes/deferred/source_sample.glsl"
#include "render/shading/trace_shadow.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
PUSH(SourcePush);
READS(kBindingLightLists, uint lightLists[]);
READS(kBindingCounters, Counters counters);
READS(kBindingTileBits, uint tileBits[]);
READS(kBindingLightsReached, uint lightsReached[]);
layout(binding = kBindingSourceSamples, rgba32ui) uniform writeonly uimage2D samples;
WRITES(kBindingSourceRays, uvec2 sourceRays[]);

#include "render/lights/light_lists.glsl"

layout(constant_id = 1) const uint kRayCount = 1;
const uint kMaxRays = 4;
const float kDimShare = 0.03;
const uint kJudgedLights = 64;  // Further ones get no guess.

ivec2 pixel;
ShadingPoint point;
Brdf brdf;
LightList list;

// Directional lights come first.
uint slotAt(uint place) { return place < frame.sunCount ? place : lightIn(list, place - frame.sunCount); }

bool tileSays(uint plane, uint place) {
  uint bit = place < frame.sunCount ? 32 * kSunWitnessWord + place : place - frame.sunCount;
  if (push.binned == 0 || (place < frame.sunCount ? place >= 32 : list.count >= kTileListWords)) return false;
  return ((tileBits[numberOfTile(uvec2(pixel) / kTileSize) * kTileBitWords + plane + bit / 32] >> (bit % 32)) & 1u) != 0;
}

bool counts(ViewLight light, LightSample incident) { return hasSize(light) && mayLight(light, incident, point); }

// A light's sampling weight: roughly its contribution, highlight included.
float weightOf(ViewLight light, LightSample incident) {
  if (!castsShadow(light)) return 0.0;
  float radius = min(angularRadius(light, incident), 1.0), cosine = abs(dot(incident.towards, point.normal)) + radius;
  vec3 halfway = safeNormalize(incident.towards + brdf.view);
  float highlight = ggx(min(brdf.alphaSquared + 0.25 * square(radius), 1.0), sineSquared(brdf.normal, halfway), cosine, brdf.viewCosine);
  // A grazing highlight may be all shadow, so it must not take all the rays.
  float grazing = min(largest(brdf.f90) * fifthPower(1.0 - saturate(dot(halfway, brdf.view))) * highlight, 1.5 * largest(brdf.diffuse));
  return luxOf(light, incident) * exactShare(light, incident, point) * cosine * (largest(brdf.diffuse) + 0.01 + largest(brdf.f0) * highlight + grazing);
}

// A bit for each light.
struct Guesses {
  uvec2 shining, lit, dark, nearEffect;
  float sureWeight, unsureWeight;
};

uvec2 bitOf(uint place) { return uvec2(equal(uvec2(place / 32), uvec2(0, 1))) << (place % 32); }
bool has(uvec2 bits, uint place) { return (bits & bitOf(place)) != uvec2(0); }

Guesses guess() {
  Guesses guesses = Guesses(uvec2(0), uvec2(0), uvec2(0), uvec2(0), 0.0, 0.0);
  for (uint place = 0; place < frame.sunCount + list.count; ++place) {
    ViewLight light = viewLightAt(slotAt(place));
    bool sun = kHasSuns && place < frame.sunCount;
    LightSample incident = sampleAt(light, point, sun);
    if (!counts(light, incident)) continue;
    guesses.shining |= bitOf(place);
    if (!castsShadow(light)) continue;
    bool clear = tileSays(0, place) && tileSays(kClearWords, place), blocked = tileSays(kBlockedWords, place);
    ShadowVerdict verdict = ShadowVerdict(kInconclusive, kHuge, false);
    if (clear || blocked || push.effectCasters != 0) verdict = verdictOn(light, incident, point, true, sun);
    bool lit = verdict.kind == kLit && clear, dark = verdict.kind == kDark && blocked;
    if (lit) guesses.lit |= bitOf(place);
    if (dark) guesses.dark |= bitOf(place);
    if (verdict.nearEffect) guesses.nearEffect |= bitOf(place);
    bool sure = (lit || dark) && place < kJudgedLights;
    float weight = weightOf(light, incident);
    guesses.sureWeight += sure ? weight : 0.0;
    guesses.unsureWeight += sure ? 0.0 : weight;
  }
  return guesses;
}

// The next light from `first` on that reaches the point. All past kJudgedLights are taken to.
uint nextShining(Guesses guesses, uint first) {
  uint low = first < 32 ? guesses.shining.x & (kNone << first) : 0, high = first < 64 ? guesses.shining.y & (kNone << (max(first, 32) - 32)) : 0;
  return low != 0 ? findLSB(low) : high != 0 ? 32 + findLSB(high) : max(first, kJudgedLights);
}

// A light that a ray is to try.
struct Pick {
  uint place;
  vec3 nits;  // The ray's weighted contribution.
  float reflected;  // Of one candela, with neither cone nor window.
  float share;  // Where its lattice point fell in the light's weight.
};

// With one ray, the 16 points that neighbours share would have the same error all over a penumbra, which TAA takes for
// change. So each pixel jitters its point within its stratum.
vec2 latticePointOf(uint ray) {
  vec2 lattice = latticePoint(pixel, ray, kRayCount, push.round), jitter = unpackUnorm2x16(hashOf(pixel, push.round)) * 0.999;
  return kRayCount > 1 ? lattice : vec2((floor(16.0 * lattice.x) + jitter.x) / 16.0, fract(lattice.y + 0.25 * jitter.y));
}

SourceSample sampleSources() {
  Guesses guesses = guess();
  // The sure lights get half of the rays at most.
  float sureScale = guesses.unsureWeight > 0.0 ? min(guesses.unsureWeight / max(guesses.sureWeight, 1e-30), 0.3) : 1.0;
  float total = guesses.unsureWeight + sureScale * guesses.sureWeight, before = 0.0;
  Pick picks[kMaxRays];
  [[unroll]] for (uint i = 0; i < kMaxRays; ++i) picks[i] = Pick(0, vec3(0), 1.0, 0.0);

  SourceSample sum = SourceSample(vec3(0), vec3(0), vec3(0));
  for (uint place = nextShining(guesses, 0); place < frame.sunCount + list.count; place = nextShining(guesses, place + 1)) {
    ViewLight light = viewLightAt(slotAt(place));
    bool sun = kHasSuns && place < frame.sunCount;
    LightSample incident = sampleAt(light, point, sun);
    if (place >= kJudgedLights && !counts(light, incident)) continue;
    // A light that gives little of the total is shaded as a point, since its shape would not show.
    float importance = weightOf(light, incident), detail = 1.0;
    if (castsShadow(light)) detail = saturate(importance / kDimShare / max(guesses.sureWeight + guesses.unsureWeight, 1e-30) - 1.0);
    vec3 reflected = reflectedOfSource(brdf, light, incident, point.position, detail);
    vec3 nits = light.intensity * exactShare(light, incident, point) * patternOf(light, incident.fromLight, point.footprint) * reflected;
    if (has(guesses.nearEffect, place)) nits *= shareBesideEffects(light, incident, point, ShadowVerdict(kInconclusive, kHuge, true), sun);
    bool lit = !castsShadow(light) || has(guesses.lit, place), sure = lit || has(guesses.dark, place);
    vec3 counted = nits * (castsShadow(light) ? standingOf(lightsReached[slotAt(place)]) : 1.0);
    sum = SourceSample(sum.unshadowed + counted, sum.seen + (lit ? nits : vec3(0)), sum.tried + (sure ? counted : vec3(0)));
    float weight = importance * (sure ? sureScale : 1.0);
    [[unroll]] for (uint i = 0; i < kMaxRays; ++i) {
      vec2 lattice = latticePointOf(i);
      if (i < kRayCount && weight > 0.0 && lattice.x * total >= before)
        picks[i] = Pick(place, nits * (total / (weight * kRayCount)), largest(reflected) / dimmingOf(light, incident), saturate((lattice.x * total - before) / weight));
    }
    before += weight;
  }

  vec3 all = max(sum.unshadowed, 1e-30);
  for (uint i = 0; kHasShadows && i < kRayCount; ++i) {
    Pick pick = picks[0];
    [[unroll]] for (uint k = 1; k < kMaxRays; ++k) picks[k - 1] = picks[k];
    SourceRay ray = SourceRay(0, has(guesses.lit, pick.place), has(guesses.dark, pick.place), vec2(0), vec3(0));
    if (pick.nits != vec3(0)) {
      ray.slot = slotAt(pick.place);
      SourcePoint aimed = aimAtSource(brdf, outlineOf(viewLightAt(ray.slot), point.position), pick.reflected, vec2(pick.share, latticePointOf(i).y));
      ray.place = aimed.place;
      ray.worth = pick.nits / all * aimed.worth;
    }
    sourceRays[placeOfSourceRay(pixel, i)] = packSourceRay(ray);
  }
  return SourceSample(min(sum.unshadowed, kHuge), sum.seen / all, sum.tried / all);
}

void main() {
  if (inOtherSlice()) return;
  pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(uvec2(pixel), frame.size))) return;
  SourceSample own = SourceSample(vec3(0), vec3(0), vec3(0));
  float depth = depthAt(pixel);
  if (depth > 0.0 && !surfaceAt(pixel).unlit) {
    Receiver receiver = receiverAt(pixel, depth);
    useLayersOf(receiver.instance);
    point = tracedPointAt(pixel, receiver);
    list = push.binned != 0 ? tileLights(uvec2(pixel) / kTileSize) : allLights();
    brdf = brdfAt(pixel, receiver, surfaceAt(pixel));
    own = sampleSources();
  }
  imageStore(samples, pixel, packSourceSample(own, latticePoint(pixel, 0, 1, push.round).x - 0.5));
}
