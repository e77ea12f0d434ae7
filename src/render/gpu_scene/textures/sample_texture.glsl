// Any shader samples any texture through
//
//     vec4 sampleTexture(uvec2 handle, bool srgb, vec2 uv, vec2 uvPerX, vec2 uvPerY)
//
// The handle may differ from thread to thread. `srgb` is a constant, and says how it was acquired. With no texture the
// result is white. A normal map gives the mean of the unit normals in the footprint, which is the shorter the more they
// spread. A shader that calls it says "// samples textures", and is then built for both kinds of device.
#ifndef SCONCE_SAMPLE_TEXTURE_GLSL
#define SCONCE_SAMPLE_TEXTURE_GLSL

#include "render/gpu_scene/textures/texture_types.h"

uint placeOf(uvec2 handle) { return handle.x & ((1u << kSamplerShift) - 1); }
uint samplerOf(uvec2 handle) { return handle.x >> kSamplerShift; }
uvec2 sizeOf(uvec2 handle) { return ((handle.yy >> uvec2(0, kHandleSideBits)) & ((1u << kHandleSideBits) - 1)) + 1; }
bool holdsCoverage(uvec2 handle) {
  return (handle.y & kHandleHoldsCoverage) != 0 && (samplerOf(handle) & kSamplerHasMips) != 0;
}

vec4 unpackedTexel(uvec2 handle, bool srgb, vec4 texel) {
  if (srgb || (handle.y & kHandlePacksNormals) == 0) return texel;
  vec2 slope = vec2(texel.r * texel.a, texel.g) * 2.0 - 1.0;
  vec3 normal = vec3(slope, sqrt(max(1.0 - dot(slope, slope), 0.0))) * (1.0 - texel.b * texel.b);
  return vec4(normal * 0.5 + 0.5, 1);
}

#if !defined(TEXTURE_HEAP)

// A shader that lacks the line fails to link if it calls this.
vec4 sampleTexture(uvec2 handle, bool srgb, vec2 uv, vec2 uvPerX, vec2 uvPerY);

#elif TEXTURE_HEAP

#extension GL_EXT_nonuniform_qualifier : require
layout(set = kTextureSet, binding = kHeapSamplers) uniform sampler heapSamplers[kSamplerCount];
layout(set = kTextureSet, binding = kHeapImages) uniform texture2D heapImages[];

vec4 sampleTexture(uvec2 handle, bool srgb, vec2 uv, vec2 uvPerX, vec2 uvPerY) {
  if (handle.x == kNone) return vec4(1);
  vec4 texel = textureGrad(nonuniformEXT(sampler2D(heapImages[nonuniformEXT(placeOf(handle))], heapSamplers[nonuniformEXT(samplerOf(handle))])),
                           uv, uvPerX, uvPerY);
  return unpackedTexel(handle, srgb, texel);
}

#else
#include "render/gpu_scene/textures/sample_atlas.glsl"
#endif

#endif
