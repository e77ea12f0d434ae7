#version 460
// Temporal anti-aliasing and upscaling. A thread for each jittered sample blends it into the history of the pixels that
// it is nearest to. History is clamped to the colours now around it, so neither a shadow nor a changed light leaves a
// trail (Karis, "High-Quality Temporal Supersampling"; Salvi, "An Excursion in Temporal Supersampling").
// docs/anti-aliasing.md has the rest.
#include "render/common/radiance_image.glsl"
#include "render/passes/post/taa_history.glsl"
#include "render/passes/post/taa_samples.glsl"

layout(local_size_x = kTaaGroupWidth, local_size_y = kTaaGroupHeight) in;
layout(constant_id = 1) const bool kUpscales = false;
PUSH(TaaPush);
layout(binding = kBindingTarget, rg32ui) uniform writeonly uimage2D newHistory;
layout(binding = kBindingTaaState, rg32ui) uniform writeonly uimage2D newStates;

// The most that a history may weigh. Resampling blurs, so a moving one is renewed sooner.
const float kStillWeight = 15.0, kMovingWeight = 5.7;
const uint kOtherRange = 7;  // Steps of rangeOf that part two surfaces.

vec2 drawnPerPixel() { return kUpscales ? vec2(frame.size) / vec2(frame.pictureSize) : vec2(1); }

// Where a sample's history is, and what it must match to be valid.
struct Reprojection {
  vec2 motion;  // In drawn pixels, back to the last frame.
  float slip;   // Pixels by which transparent things there move against the opaque ones.
  uint range;   // Of the nearest opaque surface, in the last frame.
  bool followsVeil;
  vec2 ownVeil, leastVeil, mostVeil;
};

vec2 motionBetween(ivec2 pixel, vec2 previous) { return previous - (vec2(pixel) + 0.5 - frame.jitter); }

// Motion is dilated from the nearest neighbour in depth, so that edges move with their object; or taken from a
// transparent surface, if that causes most of the contrast.
Reprojection reproject(ivec2 middle, Neighbourhood around) {
  vec3 before = previousPointAndDepth(around.nearest, around.nearestDepth);
  Reprojection from = Reprojection(motionBetween(around.nearest, before.xy), 0.0, rangeOf(around.nearestDepth > 0.0 ? before.z : 0.0), false, vec2(0), vec2(0), vec2(0));
  if (!kSummarised) return from;
  Veiling veiling = veilingOf(middle, around);
  if (veiling.strongest.x >= 0) {
    Summary summary = summaryAt(veiling.strongest);
    bool inFront = around.nearestDepth == 0.0 || summary.distances.x < distanceAtDepth(around.nearestDepth) * 1.002;
    from.slip = distance(from.motion, -summary.motion);
    from.followsVeil = inFront && (veiling.contrast > 0.5 * (around.most.x - around.least.x) || veiling.least.y > 0.7);
    if (from.followsVeil) from.motion = -summary.motion;
  }
  float exact = from.followsVeil ? 0.0 : saturate(from.slip);
  // A glowing sprite has no motion vectors, and upscaling would show its history as a pattern.
  if (kUpscales && veiling.strongest.x < 0 && veiling.most.y < 0.05) exact = 0.7;
  from.ownVeil = veiling.own;
  from.leastVeil = mix(veiling.least, veiling.own, exact);
  from.mostVeil = mix(veiling.most, veiling.own, exact);
  return from;
}

// A thin thing can be kept through the frames that miss it if it moves with its background.
bool staysPut(Ridge ridge, ivec2 middle, float ownDepth, Reprojection from) {
  const float kLargestSlip = 0.4;
  if (transparentInstanceAt(middle) != kNone) return from.slip < kLargestSlip;
  ivec2 farther = opaqueDepthAt(ridge.beside) < ownDepth ? ridge.beside : middle;
  return distance(motionBetween(farther, previousPoint(farther, opaqueDepthAt(farther))), from.motion) < kLargestSlip;
}

// All that the pixels of one sample share.
struct Sample {
  ivec2 place;
  vec4 light;
  vec4 low, high, brightest;  // The bounds that history is clamped to. The first two are YCoCg.
  vec2 lumaRange;
  Reprojection from;
  float maxWeight;
  bool thin;
  float lostBelow;  // A history below this luma has lost a thin, bright feature.
  TaaState state;
};

Sample sampleAt(ivec2 place) {
  Neighbourhood around = neighbourhoodOf(place);
  Ridge ridge = ridgeAt(place, around);
  Reprojection from = reproject(place, around);
  bool thin = ridge.instance != kNone, locks = thin && staysPut(ridge, place, around.ownDepth, from);
  float pixels = length(from.motion / drawnPerPixel()), moving = saturate(2.0 * pixels);
  float maxWeight = mix(kStillWeight, kMovingWeight, moving) * drawnPerPixel().y;
  if (from.followsVeil) maxWeight = min(maxWeight, kStillWeight / (1.0 + square(min(from.slip, pixels)) / 4.0 * (1.0 + 8.0 * from.mostVeil.x)));
  vec4 spread = around.deviation * (thin ? 3.0 : mix(3.0, 1.5, moving));
  return Sample(place, around.own, clamp(around.mean - spread, around.least, around.most), clamp(around.mean + spread, around.least, around.most), around.brightest,
                vec2(around.least.x, around.most.x), from, maxWeight, thin, thin ? mix(ridge.besideLuma, lumaOf(around.own), locks ? 0.02 : 0.15) : 0.0,
                TaaState(0.0, rangeOf(around.ownDepth), from.ownVeil, locks ? kLockFrames : 0, locks ? ridge.instance : 0, locks ? toneOf(ridge.besideLuma) : 0.0));
}

// Whether the thing that a lock is for may still be there, before the same background.
bool lockHolds(TaaState old, vec2 lumaRange) {
  if (old.lockTone < toneOf(lumaRange.x) - 1.5 || old.lockTone > toneOf(lumaRange.y) + 1.5) return false;
  if (old.lockInstance == kSkyInstance) return true;
  if ((instances[old.lockInstance].flags & kInstanceDrawn) == 0) return false;
  uint motion = motionOf(old.lockInstance);
  if (motion == kNone) return true;
  mat3x4 change = instances[old.lockInstance].rows - motions[motion].rows;
  return length(vec4(1) * mat3x4(abs(change[0]), abs(change[1]), abs(change[2]))) < 0.02;
}

bool showsLocked(TaaState old, ivec2 middle) {
  int i = 0;
  do {
    ivec2 pixel = neighbourOf(middle, i);
    if (transparentInstanceAt(pixel) == old.lockInstance || (abs(int(rangeOf(opaqueDepthAt(pixel)) - old.range)) <= 1 && shownInstanceAt(pixel) == old.lockInstance)) return true;
  } while (++i < 9);
  return false;
}

// Clamps the history, and returns how stale that shows it to be, from 0 to 1.
float clampHistory(inout vec4 light, Sample own, float moving) {
  vec4 old = toYCoCg(light), held = clamp(old, own.low, own.high);
  light = clamp(fromYCoCg(held), vec4(0), own.brightest);
  float stale = saturate(largest(abs(old - held).xyz) / (1.02 * own.lumaRange.y - own.lumaRange.x + 1e-6) - 0.25);
  // Where it is far brighter and nothing moves, the clamp has removed it already.
  return stale * saturate(8.0 * own.lumaRange.y / (old.x + 1e-6) + moving);
}

// A sample's contribution to an output pixel, and its weight. At full scale that is a box filter.
vec4 incomingLight(Sample own, ivec2 pixel, float historyWeight, out float weight) {
  weight = 1.0;
  if (!kUpscales) return own.light;
  vec2 offset = (vec2(pixel) + 0.5) * drawnPerPixel() + frame.jitter - (vec2(own.place) + 0.5), inPixels = offset / drawnPerPixel();
  float steepness = 4.0 * saturate(2.0 - 2.0 * drawnPerPixel().y);
  weight = (1.0 + 0.125 * steepness) * exp(-steepness * dot(inPixels, inPixels)) + 0.01 * steepness;
  // Until samples have fallen near enough, their interpolation fills in.
  float filling = 0.5 * steepness * saturate(1.0 - historyWeight);
  if (filling == 0.0) return own.light;
  vec4 light = mix(own.light, interpolatedLight(own.place, clamp(offset, -0.5, 0.5)), filling / (filling + weight));
  weight += 0.15 * filling;
  return light;
}

void resolve(Sample own, ivec2 pixel) {
  vec2 motion = own.from.motion / drawnPerPixel(), point = vec2(pixel) + 0.5 + motion;
  TaaState state = own.state;
  bool locked = false;
  vec4 light = vec4(0);
  float stale = 0.0;
  if (push.historyValid != 0 && all(greaterThanEqual(point, vec2(0))) && all(lessThanEqual(point, vec2(frame.pictureSize)))) {
    TaaState old = oldStateAt(point);
    vec4 brightest;
    light = historyAt(point, brightest);
    state.weight = min(old.weight, own.maxWeight);
    if (own.lostBelow > 0.0 && lumaOf(exposed(brightest)) < own.lostBelow) state.weight = min(state.weight, state.lockFrames > 0 ? 3.0 : 0.25);

    locked = old.lockFrames > 0 && !own.thin && lockHolds(old, own.lumaRange);
    if (locked) state = TaaState(state.weight, old.range, state.veil, old.lockFrames - 1, old.lockInstance, old.lockTone);
    if (!locked || showsLocked(old, own.place)) stale = clampHistory(light, own, saturate(2.0 * length(motion)));
    if (old.range + kOtherRange < own.from.range && old.lockFrames == 0) state.weight = 0.0;  // A disocclusion.
    // The history may lag behind a changing veil by a few percent of the pixel.
    vec2 change = abs(old.veil - clamp(old.veil, own.from.leastVeil, own.from.mostVeil));
    if (!locked) state.weight = min(state.weight, max(0.08 / max(max(change.x, change.y) - 0.012, 1e-3) - 0.2, 0.0));
  }

  float weight;
  vec4 latest = incomingLight(own, pixel, state.weight * (1.0 - stale), weight);
  float share = mix(weight / (weight + state.weight), 1.0, stale);
  state.weight = weight / share;
  // Tone-mapped blending would dim thin features and glows.
  bool keepsLight = own.thin || locked || (own.from.followsVeil && own.from.mostVeil.y < 0.1);
  light = share >= 1.0 ? latest : keepsLight ? mix(light, latest, share) : blendForDisplay(light, latest, share);
  storeRadiance(newHistory, pixel, unexposed(light));
  imageStore(newStates, pixel, packTaaState(state));
}

// The first output pixel that is nearer to this sample than to the one before.
ivec2 firstPixelOf(ivec2 place) {
  precise vec2 border = (vec2(place) - frame.jitter) / drawnPerPixel() - 0.5;
  ivec2 size = ivec2(frame.pictureSize);
  return mix(mix(clamp(ivec2(ceil(border)), ivec2(0), size), size, equal(place, ivec2(frame.size))), ivec2(0), equal(place, ivec2(0)));
}

void main() {
  ivec2 place = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(uvec2(place), frame.size))) return;
  Sample own = sampleAt(place);
  ivec2 first = kUpscales ? firstPixelOf(place) : place, end = kUpscales ? firstPixelOf(place + 1) : place + 1, pixel = first;
  if (any(greaterThanEqual(first, end))) return;
  do {
    resolve(own, pixel);
    pixel = pixel.x + 1 < end.x ? pixel + ivec2(1, 0) : ivec2(first.x, pixel.y + 1);
  } while (kUpscales && pixel.y < end.y);
}
