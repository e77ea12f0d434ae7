#version 460
// Temporal anti-aliasing and upscaling: blends the nearest jittered sample into each pixel's history, by how near it is.
// History is clamped to the colours now around it, so neither a shadow nor a changed light leaves a trail (Karis,
// "High-Quality Temporal Supersampling"; Salvi, "An Excursion in Temporal Supersampling"). docs/anti-aliasing.md has the rest.
layout(local_size_x = 16, local_size_y = 16) in;
#include "render/passes/post/taa_history.glsl"
#include "render/passes/post/taa_samples.glsl"

PUSH(TaaPush);
layout(binding = kBindingTarget, rgba32f) uniform writeonly image2D newHistory;
layout(binding = kBindingTaaState, rg32ui) uniform writeonly uimage2D newStates;

// The most that a history may weigh. Resampling blurs, so a moving one is renewed sooner.
const float kStillWeight = 15.0, kMovingWeight = 5.7;
const uint kOtherRange = 7;  // Steps of rangeOf that part two surfaces.

// How to treat a pixel's history.
struct Reprojection {
  vec2 motion;      // In drawn pixels, back to the last frame.
  float slip;       // Pixels by which transparent things there move against the opaque ones.
  uint range;       // Of the nearest opaque surface, in the last frame.
  bool followsVeil;
  vec2 leastVeil, mostVeil;  // That it may have had.
};

vec2 motionBetween(ivec2 pixel, vec2 previous) { return previous - (vec2(pixel) + 0.5 - frame.jitter); }

// The edge of a thing moves with it, so the nearest neighbour decides; or a transparent one, if it makes the contrast.
Reprojection reproject(ivec2 middle, Sample own, Neighbourhood around) {
  vec3 before = previousPointAndDepth(around.nearest, around.nearestDepth);
  Reprojection from = Reprojection(motionBetween(around.nearest, before.xy), 0.0, rangeOf(around.nearestDepth > 0.0 ? before.z : 0.0), false, vec2(0), vec2(0));
  if (push.summarised == 0) return from;
  Veiling veiling = veilingOf(middle, around.mean.x);
  if (veiling.strongest.x >= 0) {
    Summary summary = summaryAt(veiling.strongest);
    bool inFront = around.nearestDepth == 0.0 || summary.distances.x < distanceAtDepth(around.nearestDepth) * 1.002;
    from.slip = distance(from.motion, -summary.motion);
    from.followsVeil = inFront && (veiling.contrast > 0.5 * (around.most.x - around.least.x) || veiling.least.y > 0.7);
    if (from.followsVeil) from.motion = -summary.motion;
  }
  float exact = from.followsVeil ? 0.0 : saturate(from.slip);
  from.leastVeil = mix(veiling.least, own.veil, exact);
  from.mostVeil = mix(veiling.most, own.veil, exact);
  return from;
}

// Whether the thing that a lock is for may still be there, before the same background.
bool lockHolds(TaaState old, Neighbourhood around) {
  if (old.lockFrames == 0 || old.lockTone < toneOf(around.least.x) - 1.5 || old.lockTone > toneOf(around.most.x) + 1.5) return false;
  if (old.lockInstance == kSkyInstance) return true;
  if (old.lockInstance >= instances.length() || (instances[old.lockInstance].flags & kInstanceDrawn) == 0) return false;
  uint motion = motionOf(old.lockInstance);
  if (motion == kNone) return true;
  mat3x4 change = instances[old.lockInstance].rows - motions[motion].rows;
  return length(vec4(1) * mat3x4(abs(change[0]), abs(change[1]), abs(change[2]))) < 0.02;
}

bool showsLocked(TaaState old, ivec2 middle) {
  bool shows = false;
  [[unroll]] for (int i = 0; i < 9; ++i) {
    Sample one = sampleAt(middle + ivec2(i % 3, i / 3) - 1);
    shows = shows || (one.instance == old.lockInstance && (one.transparent || abs(int(rangeOf(one.depth) - old.range)) <= 1));
  }
  return shows;
}

// A thin thing can be kept through the frames that miss it if it moves with its background.
bool staysPut(Ridge ridge, Sample own, ivec2 middle, Reprojection from) {
  const float kLargestSlip = 0.4;
  if (own.transparent) return from.slip < kLargestSlip;
  ivec2 farther = sampleAt(ridge.beside).depth < own.depth ? ridge.beside : middle;
  return distance(motionBetween(farther, previousPoint(farther, sampleAt(farther).depth)), from.motion) < kLargestSlip;
}

// Holds the history to the range around it. Returns how far that shows it to be of something else, from 0 to 1.
float clampHistory(inout vec4 light, Neighbourhood around, float moving, bool thin) {
  vec4 spread = around.deviation * (thin ? 3.0 : mix(3.0, 1.5, moving)), old = toYCoCg(light);
  vec4 held = clamp(old, clamp(around.mean - spread, around.least, around.most), clamp(around.mean + spread, around.least, around.most));
  light = clamp(fromYCoCg(held), vec4(0), around.brightest);
  float stale = saturate(largest(abs(old - held).xyz) / (around.most.x - around.least.x + 0.02 * around.most.x + 1e-6) - 0.25);
  // Where it is far brighter and nothing moves, the clamp has removed it already.
  return stale * saturate(8.0 * around.most.x / (old.x + 1e-6) + moving);
}

// What this frame says of a pixel, and its weight. At full scale that is a box filter.
vec4 incomingLight(Sample own, Neighbourhood around, vec2 offset, float historyWeight, out float weight) {
  float scale = drawnPerPixel().y, steepness = 4.0 * saturate(2.0 - 2.0 * scale);
  offset /= drawnPerPixel();
  weight = (1.0 + 0.125 * steepness) * exp(-steepness * dot(offset, offset));
  // Until samples have fallen near enough, their interpolation fills in.
  float filling = steepness * mix(0.5, 0.003, saturate(historyWeight));
  vec4 light = mix(own.light, around.interpolated, filling / (filling + weight));
  weight += 0.15 * filling + 0.01 * steepness;
  return light;
}

void main() {
  loadSamples(push.summarised != 0);
  uvec2 pixel = gl_GlobalInvocationID.xy;
  if (any(greaterThanEqual(pixel, frame.pictureSize))) return;
  ivec2 middle = inDrawn(ivec2(floor(drawnPoint(pixel))));
  vec2 offset = drawnPoint(pixel) - vec2(middle) - 0.5;
  Sample own = sampleAt(middle);
  Neighbourhood around = neighbourhoodOf(middle, offset);
  Reprojection from = reproject(middle, own, around);
  vec2 motion = from.motion / drawnPerPixel(), point = vec2(pixel) + 0.5 + motion;
  float moving = saturate(2.0 * length(motion));

  Ridge ridge = ridgeAt(middle, own);
  bool locks = ridge.found && staysPut(ridge, own, middle, from);
  TaaState state = TaaState(0.0, rangeOf(own.depth), own.veil, locks ? kLockFrames : 0, own.instance, toneOf(ridge.besideLuma));
  bool thin = ridge.found;
  vec4 light = vec4(0);
  float stale = 0.0;
  if (push.historyValid != 0 && all(greaterThanEqual(point, vec2(0))) && all(lessThanEqual(point, vec2(frame.pictureSize)))) {
    TaaState old = oldStateAt(point);
    vec4 brightest;
    light = historyAt(point, brightest);
    state.weight = min(old.weight, mix(kStillWeight, kMovingWeight, moving) * drawnPerPixel().y);
    if (from.followsVeil) state.weight = min(state.weight, 8.0 / (1.0 + 0.5 * from.slip * saturate(0.25 * length(motion))));
    // A bright thin thing that the history has lost must not wait to fade in.
    if (ridge.found && !locks && lumaOf(brightest) < mix(ridge.besideLuma, lumaOf(own.light), 0.15)) state.weight = min(state.weight, 0.25);

    bool locked = !ridge.found && lockHolds(old, around);
    if (locked) state = TaaState(state.weight, old.range, own.veil, old.lockFrames - 1, old.lockInstance, old.lockTone);
    thin = thin || locked;
    if (!locked || showsLocked(old, middle)) stale = clampHistory(light, around, moving, thin);
    if (!locked) {
      if (old.range + kOtherRange < from.range && old.lockFrames == 0) state.weight = 0.0;  // What hid it has gone.
      // The history may lag behind a changing veil by a few percent of the pixel.
      vec2 change = abs(old.veil - clamp(old.veil, from.leastVeil, from.mostVeil));
      state.weight = min(state.weight, max(0.08 / max(max(change.x, change.y) - 0.012, 1e-3) - 0.2, 0.0));
    }
  }

  float weight;
  vec4 latest = incomingLight(own, around, offset, state.weight * (1.0 - stale), weight);
  float share = mix(weight / (weight + state.weight), 1.0, stale);
  state.weight = weight / share;
  // Weighing by the display would dim what is thin or glows.
  bool keepsLight = thin || (from.followsVeil && from.mostVeil.y < 0.1);
  light = share >= 1.0 ? latest : keepsLight ? mix(light, latest, share) : blendForDisplay(light, latest, share);
  imageStore(newHistory, ivec2(pixel), unexposed(light));
  imageStore(newStates, ivec2(pixel), packTaaState(state));
}
