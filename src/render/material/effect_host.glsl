// The side of effect_interface.glsl that Sconce supplies. It follows the effect's code, whose global names have a
// prefix.
#ifndef SCONCE_EFFECT_HOST_GLSL
#define SCONCE_EFFECT_HOST_GLSL

#include "render/common/frame.glsl"
#include "render/material/effect_derivatives.glsl"
#include "render/material/sample_material.glsl"

// On lavapipe a helper invocation reads 0 from a storage buffer, which would spoil derivatives.
uvec4 effectValue(uint index) { return kSoftware ? fetchWords(effectValueTexels, index) : effectValues[index]; }

void beginEffect(uint instance, bool inHull) {
  time = frame.time;
  hull = inHull;
  endRuns();
  loadEffectParameters(instanceAt(instance).effectValues);
}

vec4 sampleByFootprint(uvec2 handle, bool srgb, vec2 uv) {
  vec4 perX, perY;
  differentiate(uv.xyxy, perX, perY);
  return sampleTexture(handle, srgb, uv, perX.xy * frame.textureScale, perY.xy * frame.textureScale);
}

vec4 sampleAtLod(uvec2 handle, bool srgb, vec2 uv, float lod) {
  vec2 span = exp2(lod) / max(vec2(sizeOf(handle)), 1.0);
  return sampleTexture(handle, srgb, uv, vec2(span.x, 0), vec2(0, span.y));
}

vec4 texture(EffectTexture map, vec2 uv) { return sampleByFootprint(map.place.xy, false, uv); }
vec4 colorTexture(EffectTexture map, vec2 uv) { return sampleByFootprint(map.place.zw, true, uv); }
vec4 textureLod(EffectTexture map, vec2 uv, float lod) { return sampleAtLod(map.place.xy, false, uv, lod); }
vec4 colorTextureLod(EffectTexture map, vec2 uv, float lod) { return sampleAtLod(map.place.zw, true, uv, lod); }

#ifndef EFFECT_SEES_BEHIND
vec3 sceneBehind(vec2 shift) { return vec3(0); }
float distanceBehind(vec2 shift) { return kHuge; }
#endif

vec3 finiteOrZero(vec3 v) { return mix(v, vec3(0), bvec3(uvec3(isnan(v)) | uvec3(isinf(v)))); }

// How far the effect moves a vertex: never beyond its reach, which culling relies on.
vec3 effectOffset(GpuInstance instance, uint index, GpuVertex vertex) {
#ifdef EFFECT_MOVES
  mat3x4 rows = rowsRelativeTo(instance.rows, vec3(0));
  Vertex moved = Vertex(vec4(vertex.position, 1) * rows, vertex.position, worldNormal(rows, unpackDirection32(vertex.normal)),
                        attributesOf(instance.firstAttributes, index).uv0, vec3(0));
  effect_moveVertex(moved);
  vec3 offset = finiteOrZero(moved.offset);
  return offset * min(1.0, EFFECT_REACH / max(length(offset), 1e-20));
#else
  return vec3(0);
#endif
}

// With its material's factors and no textures.
Surface plainSurface(uint material, vec3 position, vec3 localPosition, vec3 view, vec2 uv, vec3 normal) {
  return Surface(position, localPosition, view, uv, normal, materials[material].baseColor.rgb, materials[material].baseColor.a,
                 materials[material].metallic, materials[material].roughness, materials[material].emissive,
                 (materials[material].flags & kMaterialUnlit) != 0, false);
}

#endif
