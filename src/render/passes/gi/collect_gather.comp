#version 460
// Makes each texel's sample from what its rays have brought.
#include "render/common/radiance_image.glsl"
#include "render/gi/ray_queue.glsl"
#include "render/passes/gi/gather_history.glsl"

layout(local_size_x = kTileSize, local_size_y = kTileSize) in;
PUSH(GatherPush);
READS(kBindingLastEmission, vec4 lastEmission[]);
layout(binding = kBindingRadiance) uniform usampler2D radianceImage;
layout(binding = kBindingGatherSurfaces, rg32ui) uniform writeonly uimage2D surfaces;
layout(binding = kBindingGatherSource, rgba32ui) uniform restrict uimage2D tallies;
layout(binding = kBindingGatherTarget, rgba32ui) uniform restrict uimage2D samples;
layout(binding = kBindingGatherRays, rgba32ui) uniform restrict uimage2D rays;

const float kHiddenNoise = 0.02;
const GatherRay kNoRay = GatherRay(vec3(0, 0, 1), 0.0, 0.0, kHuge);

// What a texel's rays tell of its surroundings.
struct Survey {
  vec2 ambience;  // A sum and a count.
  vec2 inverseDistance;
  bool lit;  // It is not in a closed room with no light.
};

// The radiance that the cache and the materials give a ray, now and a frame ago. One that was aimed at a beacon is not
// `typical` of the room.
mat2x3 nowAndBefore(IncomingLight light, bool typical, inout Survey survey) {
  if (light.instance == kNone) {
    survey.lit = true;
    return mat2x3(light.radiance, light.radiance * lastEmission[0].x / max(ambientLevel(), 1e-30));
  }
  uint material = instances[light.instance].material;
  mat2x3 radiance = mat2x3(materials[material].emissive * light.emissiveShare, lastEmission[1 + material].rgb * light.emissiveShare);
  survey.lit = survey.lit || light.radiance != vec3(0);
  if (light.cell == kNone) return radiance;
  vec3 indirect = lightOfCell(kPlaneIndirect, light.cell).rgb, now = indirect + lightOfCell(kPlaneDirect, light.cell).rgb;
  vec4 before = lightOfCell(kPlaneBefore, light.cell);
  if (before.w == 0.0) before.rgb = now;
  survey.lit = survey.lit || now != vec3(0);
  if (typical && indirect != vec3(0)) survey.ambience += vec2(log2(largest(indirect)), 1);
  return radiance + mat2x3(light.albedo * now, light.albedo * before.rgb) / kPi;
}

vec3 tiltTowards(vec3 direction, vec3 normal) {
  float cosine = dot(direction, normal);
  return (direction - cosine * normal) / max(cosine, 1.0 / kSteepestTilt);
}

GatherSample sampleOf(vec3 radiance, mat2x3 known, vec3 tilt) {
  vec3 step = known[0] - known[1];
  return GatherSample(radiance, tilt * dot(radiance, vec3(1)), vec3(1) * mat3(known[0] + known[1], step, abs(step)), 0.0);
}

GatherSurface surfaceOf(Receiver receiver, Survey survey, GatherSurface old, bool wasLit, float radius) {
  float ambience = survey.ambience.y > 0.0 ? survey.ambience.x / survey.ambience.y : kUnknownAmbience;
  if (old.ambience > kUnknownAmbience) ambience = old.ambience + (survey.ambience.y > 0.0 ? 0.3 * clamp(ambience - old.ambience, -4.0, 4.0) : 0.0);
  float inverseDistance = survey.inverseDistance.y > 0.0 ? survey.inverseDistance.x / survey.inverseDistance.y : old.inverseDistance;
  if (old.distance > 0.0) inverseDistance = mix(old.inverseDistance, inverseDistance, 0.12);
  return GatherSurface(receiver.distance, receiver.faceNormal, survey.lit || wasLit ? ambience : kBlackAmbience, inverseDistance, radius);
}

// A texel's rays so far.
struct Tally {
  GatherSample sum;
  vec3 tilts;  // The tilt that uniform light of 1 would have given.
  Survey survey;
};

void storeTally(ivec2 texel, Tally tally) {
  imageStore(samples, texel, packGatherSample(tally.sum, 0));
  imageStore(tallies, texel, uvec4(packSigned(tally.tilts), packHalf2x16(tally.survey.ambience), (floatBitsToUint(tally.survey.inverseDistance.x) & ~1u) | uint(tally.survey.lit),
                                   packHalf2x16(vec2(tally.survey.inverseDistance.y, tally.sum.weight))));
}

Tally loadTally(ivec2 texel) {
  uvec4 words = imageLoad(tallies, texel);
  vec2 weights = unpackHalf2x16(words.w);
  Tally tally = Tally(noSample(), unpackSigned(words.x), Survey(unpackHalf2x16(words.y), vec2(uintBitsToFloat(words.z & ~1u), weights.x), (words.z & 1u) != 0));
  addSample(tally.sum, unpackGatherSample(imageLoad(samples, texel)), weights.y);
  return tally;
}

// Returns the ray as steer_beacons.comp wants it. `width` is the texel's, in metres.
GatherRay addRay(inout Tally tally, AimedRay aimed, OldTexel old, vec3 normal, float width) {
  if (aimed.place == kNone) {
    if (aimed.starts && !aimed.rests) ++tally.sum.weight;
    return kNoRay;
  }
  IncomingLight light = lightOfQueuedRay(aimed.place);
  mat2x3 known = nowAndBefore(light, aimed.weight > 0.05, tally.survey);
  tally.survey.inverseDistance += vec2(1.0 / max(light.distance, 4.0 * width), 1) * aimed.weight;
  // A hit with no cell is in the same room as the texel, whose own light is the best guess.
  bool guessed = light.instance != kNone && light.cell == kNone;
  bool emits = light.instance != kNone && materials[instances[light.instance].material].emissive != vec3(0);
  if (guessed && !emits && !(old.continued && light.hasLamps)) return kNoRay;
  vec3 radiance = light.radiance + (guessed ? light.albedo * old.radiance : vec3(0)), tilt = tiltTowards(aimed.direction, normal);
  addSample(tally.sum, sampleOf(radiance, known, tilt), aimed.weight);
  tally.tilts += aimed.weight * tilt;
  ++tally.sum.weight;
  return GatherRay(aimed.direction, light.distance, luminance(radiance), emits ? length(instances[light.instance].halfSize) : kHuge);
}

void main() {
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy), pixel = texel << push.shift;
  if (any(greaterThanEqual(texel, gatherSize(push.shift)))) return;
  float depth = depthAt(pixel);
  vec4 direct = fetchRadiance(radianceImage, pixel);
  Tally tally = Tally(noSample(), vec3(0), Survey(vec2(0), vec2(0), false));
  uint tone = 0;
  GatherSurface surface = GatherSurface(0.0, vec3(0, 0, 1), kBlackAmbience, 0.0, 1.0);
  GatherRay ray = kNoRay;
  if (depth > 0.0 && direct.a == 0.0) {
    Receiver receiver = receiverAt(pixel, depth);
    OldTexel old = oldTexelAt(pixel, depth, receiver, push);
    AimedRay aimed = unpackAimedRay(imageLoad(rays, texel));
    tally.survey.lit = aimed.starts && direct.rgb != vec3(0);
    if (push.rayNumber > 0) tally = loadTally(texel);
    ray = addRay(tally, aimed, old, receiver.faceNormal, pixelFootprint(receiver.distance) * float(1u << push.shift));
    if (push.rayNumber + 1 < push.rayCount) {
      storeTally(texel, tally);
      return;
    }
    // A control variate: uniform light has no tilt on average, so subtracting its tilt only removes noise.
    // The old light is scaled as the rays' hits have changed, or a flickering lamp would add noise instead.
    vec2 known = tally.sum.change.x + vec2(1, -1) * tally.sum.change.y;
    float change = known.y > 0.0 ? min(known.x / known.y, 4.0) : 1.0;
    float even = dot(vec3(1), old.continued ? old.radiance * change : tally.sum.weight > 1.0 ? tally.sum.radiance / tally.sum.weight : vec3(0));
    tally.sum.tilt -= tally.tilts * even;
    // The filter is no wider than it takes to hide the noise that the history will leave.
    vec2 noiseAndFrames = unpackHalf2x16(old.state.w);
    float radius = old.continued ? clamp(noiseAndFrames.x / (kHiddenNoise * pow(noiseAndFrames.y + 1.0, 0.25)), 2.5, kWidestFilter) : push.firstRadius;
    if (old.continued && noiseAndFrames.y > 2.5) tone = toneOf(luminance(old.radiance));
    // A texel with neither a sample nor a history takes the light of its nearest neighbours.
    bool blind = aimed.starts && !tally.survey.lit && !old.continued && tally.sum.weight == 0.0;
    if (old.continued) surface = unpackGatherSurface(old.state.xy);
    surface = surfaceOf(receiver, tally.survey, surface, blind || (aimed.starts && old.radiance != vec3(0)), blind ? 1.0 : radius);
  }
  imageStore(surfaces, texel, uvec4(packGatherSurface(surface), 0, 0));
  imageStore(samples, texel, packGatherSample(tally.sum, tone));
  imageStore(rays, texel, packGatherRay(ray));
}
