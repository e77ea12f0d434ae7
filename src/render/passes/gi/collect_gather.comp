#version 460
// samples textures
// Traces each texel's rays into the scene around it: the final gather.
#include "render/common/sobol.glsl"
#include "render/gi/incoming_light.glsl"
#include "render/passes/gi/beacons.glsl"
#include "render/passes/gi/gather_history.glsl"
#include "render/passes/gi/ray_start.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
PUSH(GatherPush);
READS(kBindingBeacons, Beacons beacons[]);
READS(kBindingLastEmission, vec4 lastEmission[]);
layout(binding = kBindingRadiance) uniform sampler2D radianceImage;
layout(binding = kBindingGatherSurfaces, rg32ui) uniform writeonly uimage2D surfaces;
layout(binding = kBindingGatherTarget, rgba32ui) uniform writeonly uimage2D samples;
layout(binding = kBindingGatherRays, rgba32ui) uniform writeonly uimage2D rays;

const float kRaySpread = 0.1;
const float kHiddenNoise = 0.02;

// What a texel's rays tell of its surroundings.
struct Survey {
  vec2 ambience;  // A sum and a count.
  vec2 nearness;
  bool lit;  // Its air is not that of a closed, black room.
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
  float nearness = survey.nearness.y > 0.0 ? survey.nearness.x / survey.nearness.y : old.nearness;
  if (old.distance > 0.0) nearness = mix(old.nearness, nearness, 0.12);
  return GatherSurface(receiver.distance, receiver.faceNormal, survey.lit || wasLit ? ambience : kBlackAmbience, nearness, radius);
}

void main() {
  // A workgroup has the texels of one colour of a chequerboard, so that all of them rest in the same rounds.
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  if (push.chequered != 0) texel.x = 2 * texel.x + int((texel.y + gl_WorkGroupID.z) % 2);
  ivec2 pixel = texel << push.shift;
  if (any(greaterThanEqual(texel, gatherSize(push.shift)))) return;
  float depth = depthAt(pixel);
  vec4 direct = texelFetch(radianceImage, pixel, 0);
  GatherSample sum = noSample();
  uint tone = 0;
  GatherSurface surface = GatherSurface(0.0, vec3(0, 0, 1), kBlackAmbience, 0.0, 1.0), old = surface;
  GatherRay last = GatherRay(vec3(0, 0, 1), 0.0, 0.0, kHuge);
  if (depth > 0.0 && direct.a == 0.0) {
    Receiver receiver = receiverAt(pixel, depth);
    Reprojection from = reproject(pixel, depth, receiver, push.shift);
    ivec2 oldTexel = ivec2(round(from.texel)), inside = clamp(oldTexel, ivec2(0), gatherSize(push.shift) - 1);
    uvec4 state = texelFetch(oldState, inside, 0);
    GatherSurface found = unpackGatherSurface(state.xy);
    bool continued = push.historyValid != 0 && continues(from, oldTexel, found);
    if (continued) old = found;
    vec3 oldRadiance = continued ? uintBitsToFloat(texelFetch(oldLight, inside, 0).rgb) : vec3(0);

    TracedRay ray;
    bool starts = findRayStart(pixel, receiver, ray);
    Survey survey = Survey(vec2(0), vec2(0), starts && direct.rgb != vec3(0));
    uvec2 tile = uvec2(texel) / kTileSize;
    BeaconCones cones = conesOf(beacons[tile.y * ((gatherSize(push.shift).x + kTileSize - 1) / kTileSize) + tile.x], ray.origin, receiver.faceNormal);
    float width = pixelFootprint(receiver.distance) * float(1u << push.shift);
    vec3 tilts = vec3(0);
    bool rests = push.chequered != 0 && (push.round + gl_WorkGroupID.z) % 2 == 0 && oldRadiance != vec3(0);
    for (uint i = 0; i < (starts && !rests ? push.rayCount : 0); ++i) {
      vec4 steered = steeredDirection(cones, receiver.faceNormal, sobolPoint(ivec2(gl_GlobalInvocationID.xy), (push.round >> push.chequered) + i + 1024 * gl_WorkGroupID.z));
      ray.direction = steered.xyz;
      if (steered.w == 0.0) {
        ++sum.weight;
        continue;
      }
      IncomingLight light = incomingLight(ray, width, kRaySpread, unitOf(hashOf(texel, push.round + i)), false);
      mat2x3 known = nowAndBefore(light, steered.w > 0.05, survey);
      survey.nearness += vec2(1.0 / max(light.distance, 4.0 * width), 1) * steered.w;
      // A hit with no cell is in the same air as the texel, whose own light is the best guess.
      bool guessed = light.instance != kNone && light.cell == kNone;
      bool emits = light.instance != kNone && materials[instances[light.instance].material].emissive != vec3(0);
      if (guessed && !emits && !(continued && light.hasLamps)) continue;
      vec3 radiance = light.radiance + (guessed ? light.albedo * oldRadiance : vec3(0));
      vec3 tilt = tiltTowards(ray.direction, receiver.faceNormal);
      addSample(sum, sampleOf(radiance, known, tilt), steered.w);
      tilts += steered.w * tilt;
      ++sum.weight;
      last = GatherRay(ray.direction, light.distance, luminance(radiance), emits ? length(instances[light.instance].halfSize) : kHuge);
    }
    // Even light has no tilt on average, so taking that away leaves only its noise out.
    float even = dot(vec3(1), continued ? oldRadiance : sum.weight > 1.0 ? sum.radiance / sum.weight : vec3(0));
    sum.tilt -= tilts * even;
    // The filter is no wider than it takes to hide the noise that the history will leave.
    vec2 noiseAndFrames = unpackHalf2x16(state.w);
    float radius = continued ? clamp(noiseAndFrames.x / (kHiddenNoise * pow(noiseAndFrames.y + 1.0, 0.25)), 2.5, kWidestFilter) : push.firstRadius;
    if (continued && noiseAndFrames.y > 2.5) tone = toneOf(luminance(oldRadiance));
    // With nothing found out it takes after its nearest neighbours.
    bool blind = starts && !survey.lit && !continued && sum.weight == 0.0;
    surface = surfaceOf(receiver, survey, old, blind || (starts && oldRadiance != vec3(0)), blind ? 1.0 : radius);
  }
  imageStore(surfaces, texel, uvec4(packGatherSurface(surface), 0, 0));
  imageStore(samples, texel, packGatherSample(sum, tone));
  imageStore(rays, texel, packGatherRay(last));
}
