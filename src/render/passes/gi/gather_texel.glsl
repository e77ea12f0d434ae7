// What the gather keeps for each texel.
#ifndef SCONCE_GATHER_TEXEL_GLSL
#define SCONCE_GATHER_TEXEL_GLSL

#include "render/passes/gbuffer/gbuffer.glsl"
#include "render/passes/gi/gi_pass_types.h"

ivec2 gatherSize(uint shift) { return ivec2((frame.size + (1u << shift) - 1) >> shift); }
ivec2 previousGatherSize(uint shift) { return ivec2((frame.previousSize + (1u << shift) - 1) >> shift); }

// Ambience is the base 2 logarithm of the light that has bounced onto what a texel's rays hit. It is much alike all
// over a room, and so tells rooms apart where the picture shows no wall between them.
const float kBlackAmbience = -1000.0, kUnknownAmbience = -999.0;

struct GatherSurface {
  float distance;  // 0 if there is none.
  vec3 normal;     // The triangle's.
  float ambience;
  float inverseDistance;  // One over its rays' harmonic mean length, over which bounce light changes.
  float radius;    // Of the filter, in texels: from 1 to 36.
};

uvec2 packGatherSurface(GatherSurface surface) {
  float ambience = surface.ambience <= kUnknownAmbience ? surface.ambience - kBlackAmbience : clamp(2.0 * surface.ambience + 128.0, 2.0, 255.0);
  vec2 bytes = vec2(ambience, 8.0 * log2(max(surface.inverseDistance, 1e-9)) + 128.0);
  uint radius = uint(clamp(6.0 * log2(surface.radius) + 0.5, 0.0, 31.0));
  return uvec2(surface.distance > 0.0 ? ((floatBitsToUint(surface.distance) + 16) & ~31u) | radius : 0, packUnorm4x8(vec4(127.0 * toOctahedron(surface.normal) + 127.0, bytes) / 255.0));
}

GatherSurface unpackGatherSurface(uvec2 words) {
  vec4 bytes = vec4((uvec4(words.y) >> uvec4(0, 8, 16, 24)) & 255u);
  return GatherSurface(uintBitsToFloat(words.x & ~31u), normalize(fromOctahedron(bytes.xy / 127.0 - 1.0)),
                       bytes.z < 2.0 ? bytes.z + kBlackAmbience : 0.5 * bytes.z - 64.0, exp2(bytes.w / 8.0 - 16.0), exp2(float(words.x & 31u) / 6.0));
}

vec3 positionOfTexel(ivec2 texel, uint shift, float distance) { return relativePosition(vec2(texel << shift) + 0.5, distance); }

// The cosine-weighted mean radiance around a triangle's normal, and by what share that changes as the normal tilts
// (Ward and Heckbert's rotational gradient).
struct GatheredLight {
  vec3 radiance;
  vec3 tilt;
};

vec3 radianceAround(GatheredLight light, vec3 direction) { return light.radiance * max(1.0 + dot(light.tilt, direction), 0.1); }

const float kSteepestTilt = 4.0;
uint packTilt(vec3 tilt) {
  uvec3 steps = uvec3(clamp(tilt / kSteepestTilt, -1.0, 1.0) * 511.0 + 511.5);
  return steps.x | (steps.y << 10) | (steps.z << 20);
}
vec3 unpackTilt(uint bits) { return (vec3((uvec3(bits) >> uvec3(0, 10, 20)) & 1023u) / 511.0 - 1.0) * kSteepestTilt; }

uvec4 packGatheredLight(GatheredLight light) { return uvec4(floatBitsToUint(light.radiance), packTilt(light.tilt)); }
GatheredLight unpackGatheredLight(uvec4 words) { return GatheredLight(uintBitsToFloat(words.xyz), unpackTilt(words.w)); }

// One frame's rays. The cache also gives what they would have returned a frame ago, so the temporal gradient has little
// noise. All fields are sums, so that they can be filtered.
struct GatherSample {
  vec3 radiance;
  vec3 tilt;     // Times the sum of the radiance's channels.
  vec3 change;   // Summed over the channels: now plus before, now less before, and the size of that.
  float weight;  // 0 if there is no valid sample.
};

GatherSample noSample() { return GatherSample(vec3(0), vec3(0), vec3(0), 0.0); }

void addSample(inout GatherSample sum, GatherSample one, float weight) {
  sum = GatherSample(sum.radiance + weight * one.radiance, sum.tilt + weight * one.tilt, sum.change + weight * one.change, sum.weight + weight * one.weight);
}

// A luminance in 16ths of a stop, which repeat; never 0.
uint toneOf(float nits) { return 1 + uint(mod(16.0 * log2(nits + 1e-30), 254.99)); }
float stopsBetween(uint a, uint b) { return abs(mod(float(a) - float(b) + 127.5, 255.0) - 127.5) / 16.0; }

uint packSigned(vec3 value) {
  uint exponent = clamp(floatBitsToUint(largest(abs(value))) >> 23, 16, 230);
  return packSnorm4x8(vec4(value * uintBitsToFloat((253 - exponent) << 23), 0)) | (exponent << 24);
}
vec3 unpackSigned(uint bits) { return unpackSnorm4x8(bits).xyz * uintBitsToFloat(((bits >> 24) + 1) << 23); }

// Packs the mean, with the tone of the texel's history, or 0.
uvec4 packGatherSample(GatherSample sum, uint tone) {
  if (sum.weight == 0.0) return uvec4(packRadiance(vec3(0)), packSigned(vec3(0)), floatBitsToUint(-1.0) | tone, 0);
  return uvec4(packRadiance(sum.radiance / sum.weight), packSigned(sum.tilt / sum.weight),
               (floatBitsToUint(min(sum.change.x / sum.weight, kHuge)) & ~255u) | tone, packHalf2x16(sum.change.yz / max(sum.change.x, 1e-30)));
}

uint toneOf(uvec4 words) { return words.z & 255u; }

GatherSample unpackGatherSample(uvec4 words) {
  vec3 radiance = unpackRadiance(words.x);
  float both = uintBitsToFloat(words.z & ~255u);
  return GatherSample(radiance, unpackSigned(words.y), vec3(1, unpackHalf2x16(words.w)) * max(both, 0.0), both < 0.0 ? 0.0 : 1.0);
}

// From aim_gather.comp to collect_gather.comp.
struct AimedRay {
  vec3 direction;
  float weight;
  uint place;   // In the queue; kNone if the texel rests, or its ray counts for nothing.
  bool starts;  // Otherwise its origin would be behind a simplified wall.
  bool rests;
};

uvec4 packAimedRay(AimedRay ray) { return uvec4(packDirection32(ray.direction), floatBitsToUint(ray.weight), ray.place, uint(ray.starts) + 2 * uint(ray.rests)); }
AimedRay unpackAimedRay(uvec4 words) {
  return AimedRay(normalize(unpackDirection32(words.x)), uintBitsToFloat(words.y), words.z, (words.w & 1u) != 0, (words.w & 2u) != 0);
}

// Of one ray, for steer_beacons.comp.
struct GatherRay {
  vec3 direction;
  float distance;
  float luminance;
  float emitterRadius;  // Of the instance that it hit, if that emits; else kHuge.
};

uvec4 packGatherRay(GatherRay ray) { return uvec4(packDirection32(ray.direction), floatBitsToUint(vec3(ray.distance, ray.luminance, ray.emitterRadius))); }
GatherRay unpackGatherRay(uvec4 words) {
  return GatherRay(normalize(unpackDirection32(words.x)), uintBitsToFloat(words.y), uintBitsToFloat(words.z), uintBitsToFloat(words.w));
}

#endif
