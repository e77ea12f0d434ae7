// Any shader samples any texture through
//
//     vec4 sampleTexture(uvec2 handle, bool srgb, vec2 uv, vec2 uvPerX, vec2 uvPerY)
//
// The handle may differ from thread to thread. `srgb` is a constant, and says how it was acquired. With no texture the
// result is white. A shader that calls it says "// samples textures", and is then built for both kinds of device.
#ifndef SCONCE_SAMPLE_TEXTURE_GLSL
#define SCONCE_SAMPLE_TEXTURE_GLSL

#include "render/gpu_scene/textures/texture_types.h"

uint placeOf(uvec2 handle) { return handle.x & ((1u << kSamplerShift) - 1); }
uint samplerOf(uvec2 handle) { return handle.x >> kSamplerShift; }
bool holdsCoverage(uvec2 handle) { return handle.x != kNone && (samplerOf(handle) & kSamplerHasMips) != 0; }
uvec2 sizeOf(uvec2 handle) { return uvec2(handle.y & 0xFFFFu, handle.y >> 16); }

#if !defined(TEXTURE_HEAP)

// A shader that lacks the line fails to link if it calls this.
vec4 sampleTexture(uvec2 handle, bool srgb, vec2 uv, vec2 uvPerX, vec2 uvPerY);

#elif TEXTURE_HEAP

#extension GL_EXT_nonuniform_qualifier : require
layout(set = kTextureSet, binding = kHeapSamplers) uniform sampler heapSamplers[kSamplerCount];
layout(set = kTextureSet, binding = kHeapImages) uniform texture2D heapImages[];

vec4 sampleTexture(uvec2 handle, bool srgb, vec2 uv, vec2 uvPerX, vec2 uvPerY) {
  if (handle.x == kNone) return vec4(1);
  return textureGrad(nonuniformEXT(sampler2D(heapImages[nonuniformEXT(placeOf(handle))], heapSamplers[nonuniformEXT(samplerOf(handle))])),
                     uv, uvPerX, uvPerY);
}

#else
#include "render/gpu_scene/textures/sample_atlas.glsl"
#endif

#endif
