// A pixel's light from sources that have a size, as a texel of four words.
#include "render/common/math.glsl"
#include "render/common/packing.glsl"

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
