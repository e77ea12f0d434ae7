// A pixel's light from sources that have a size, as a texel of four words, and the rays that find its shadows.
#include "render/common/frame.glsl"
#include "render/gpu_scene/scene.glsl"
#include "render/lights/light_types.h"

struct SourceSample {
  vec3 unshadowed;  // Nits.
  // As shares of that: what its rays found, and what they would have with no shadows. Only their means are of use.
  vec3 seen, tried;
};

// `dither` is from -0.5 to 0.5, and hides the steps of the first word.
uvec4 packSourceSample(SourceSample own, float dither) {
  float step = uintBitsToFloat(floatBitsToUint(largest(own.unshadowed)) & 0x7F800000u) / 128.0;
  vec3 seen = clamp(own.seen, -6e4, 6e4), tried = min(own.tried, 6e4);
  return uvec4(packRadiance(own.unshadowed + 0.99 * dither * step), packHalf2x16(vec2(seen.r, tried.r)), packHalf2x16(vec2(seen.g, tried.g)), packHalf2x16(vec2(seen.b, tried.b)));
}

SourceSample unpackSourceSample(uvec4 words) {
  mat2x3 shares = transpose(mat3x2(unpackHalf2x16(words.y), unpackHalf2x16(words.z), unpackHalf2x16(words.w)));
  return SourceSample(unpackRadiance(words.x), shares[0], shares[1]);
}

// A ray that a pixel is to trace to a point of a source.
struct SourceRay {
  uint slot;
  bool guessedLit, guessedDark;  // With neither there is no guess.
  vec2 place;  // On the outline, along its axes.
  vec3 worth;  // As a share of the unshadowed sum. 0 for no ray.
};

// The place has 7 bits for each axis, and the worth 6 for each channel and for their exponent.
uvec2 packSourceRay(SourceRay ray) {
  uvec2 cell = uvec2(clamp(64.0 * ray.place + 64.0, 0.0, 127.0));
  int exponent = clamp((floatBitsToInt(largest(ray.worth)) >> 23) - 127, -40, 23);
  uvec3 steps = min(uvec3(ray.worth * exp2(float(5 - exponent)) + 0.5), 63);
  return uvec2(ray.slot | (uint(ray.guessedLit) << 24) | (cell.x << 25),
               steps.r | (steps.g << 6) | (steps.b << 12) | ((exponent + 40) << 18) | (uint(ray.guessedDark) << 24) | (cell.y << 25));
}

SourceRay unpackSourceRay(uvec2 words) {
  vec3 worth = vec3((words.yyy >> uvec3(0, 6, 12)) & 63u) * exp2(float((words.y >> 18) & 63u) - 45.0);
  return SourceRay(words.x % kMaxLights, (words.x & (1u << 24)) != 0, (words.y & (1u << 24)) != 0, (vec2(words >> 25) - 63.5) / 64.0, worth);
}

uint placeOfSourceRay(ivec2 pixel, uint number) { return (number * frame.size.y + pixel.y) * frame.size.x + pixel.x; }

// A light's weight in the ratio estimator. It is small with no witness, or a hidden light's highlights would show
// wherever the others are lit.
float standingOf(uint reached) { return (reached & kLightWitnessed) != 0 ? 1.0 : 0.02; }
