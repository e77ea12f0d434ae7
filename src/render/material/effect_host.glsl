// The side of effect_interface.glsl that Sconce supplies. It follows the effect's code, whose global names have a prefix.
#ifndef SCONCE_EFFECT_HOST_GLSL
#define SCONCE_EFFECT_HOST_GLSL

#include "render/common/frame.glsl"
#include "render/gpu_scene/scene.glsl"

READS(kSlotEffectValues, uvec4 effectValues[]);
READS(kSlotEffectTexels, uint effectTexels[]);

uvec4 effectValue(uint index) { return effectValues[index]; }

void beginEffect(uint instance, bool inHull) {
  time = frame.time;
  hull = inHull;
  loadEffectParameters(instances[instance].effectValues);
}

// From a buffer, so that each instance of one draw can have its own, and shadows can read it too.
vec4 filteredTexels(EffectTexture map, vec2 uv, bool srgb) {
  uvec2 size = map.place.yz;
  if (size.x == 0) return vec4(1);
  vec2 point = fract(uv) * vec2(size) + vec2(size) - 0.5, blend = fract(point);
  vec4 texels[4];
  [[unroll]] for (uint i = 0; i < 4; ++i) {
    uvec2 texel = (uvec2(point) + uvec2(i % 2, i / 2)) % size;
    vec4 c = unpackUnorm4x8(effectTexels[map.place.x + texel.y * size.x + texel.x]);
    if (srgb) c.rgb = mix(c.rgb / 12.92, pow((c.rgb + 0.055) / 1.055, vec3(2.4)), greaterThan(c.rgb, vec3(0.04045)));
    texels[i] = c;
  }
  return mix(mix(texels[0], texels[1], blend.x), mix(texels[2], texels[3], blend.x), blend.y);
}

vec4 texture(EffectTexture map, vec2 uv) { return filteredTexels(map, uv, false); }
vec4 colorTexture(EffectTexture map, vec2 uv) { return filteredTexels(map, uv, true); }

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
