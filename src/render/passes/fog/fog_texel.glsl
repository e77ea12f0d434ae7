// What the fog's passes keep for each ray.
#ifndef SCONCE_FOG_TEXEL_GLSL
#define SCONCE_FOG_TEXEL_GLSL

#include "render/common/interleave.glsl"
#include "render/common/packing.glsl"
#include "render/fog/medium.glsl"
#include "render/passes/fog/fog_pass_types.h"

struct FogTexel {
  float metres;  // 0 if it has no ray.
  float opacity;
  ivec2 offset;  // Of its pixel in the block.
  // The packed nits that it scatters of each. The second is 0 if that is not known.
  uint suns, surroundings;
};

uvec4 packFogTexel(FogTexel texel) {
  return uvec4(floatBitsToUint(texel.metres), (floatBitsToUint(texel.opacity) & ~15u) | texel.offset.x | (texel.offset.y << 2), texel.suns, texel.surroundings);
}

FogTexel unpackFogTexel(uvec4 words) {
  return FogTexel(uintBitsToFloat(words.x), uintBitsToFloat(words.y & ~15u), ivec2(words.y, words.y >> 2) & 3, words.z, words.w);
}

ivec2 fogSize(uint shift) { return ivec2((frame.size + (1u << shift) - 1) >> shift); }

FogRay rayOf(ivec2 place, FogTexel texel, uint shift) { return fogRayThrough(vec2((place << shift) + texel.offset) + 0.5); }

// By how much two lengths differ, as a share of the shorter.
float unlikeness(float a, float b) { return abs(a - b) / (min(a, b) + 1e-3); }

// Where a list is long, neighbouring texels share its lamps out, and each takes one in this many.
uint lampStride(uint count) {
  const uint kMaxLamps = 512;
  return 1u << (findMSB((max(count, 1) - 1) | (kMaxLamps - 1)) - findMSB(kMaxLamps - 1));
}

#endif
