// A pixel's radiance in 8 bytes, with the range of floats: what lighting adds to, and what TAA keeps. Halves would need
// a scale that is known beforehand, and would lose either a moonlit wall or the lamp beside it.
//
// It holds the channels' square roots in 16 bits each, their shared exponent in 7 and alpha in 9. The brightest channel
// is within 1 part in 30,000, and one that is 10,000 times dimmer within 1 in 300.
#ifndef SCONCE_RADIANCE_IMAGE_GLSL
#define SCONCE_RADIANCE_IMAGE_GLSL

#include "render/common/frame_types.h"
#include "render/common/math.glsl"

const float kAlphaSteps = 511.0;
const uint kMinRootExponent = 64;

// NaN and negative values count as 0, and infinity as kHuge. The bits tell, whatever a driver makes of min(NaN).
uvec4 packRadianceTexel(vec4 radiance) {
  radiance = mix(radiance, vec4(0), greaterThan(floatBitsToUint(radiance), uvec4(0x7F800000u)));
  vec3 roots = sqrt(min(radiance.rgb, kHuge));
  uint exponent = max(floatBitsToUint(largest(roots)) >> 23, kMinRootExponent);
  uvec4 steps = uvec4(ivec4(vec4(min(roots * uintBitsToFloat((269 - exponent) << 23), 65535.0), min(radiance.a, 1.0) * kAlphaSteps) + 0.5));
  return uvec4(steps.r | (steps.g << 16), steps.b | ((exponent - kMinRootExponent) << 16) | (steps.a << 23), 0, 0);
}

vec4 unpackRadianceTexel(uvec4 words) {
  vec4 steps = vec4(ivec4(words.x & 0xFFFFu, words.x >> 16, words.y & 0xFFFFu, words.y >> 23));
  vec3 roots = steps.rgb * uintBitsToFloat((((words.y >> 16) & 127u) + kMinRootExponent - 15) << 23);
  // The factor is a little high, so that the last step is exactly 1.
  return vec4(roots * roots, min(steps.a * (1.000001 / kAlphaSteps), 1.0));
}

vec4 fetchRadiance(usampler2D image, ivec2 pixel) { return unpackRadianceTexel(texelFetch(image, pixel, 0)); }
// For storage images of the format rg32ui.
#define loadRadiance(image, pixel) unpackRadianceTexel(imageLoad(image, pixel))
#define storeRadiance(image, pixel, radiance) imageStore(image, pixel, packRadianceTexel(radiance))

#endif
