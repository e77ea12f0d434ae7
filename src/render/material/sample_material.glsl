// Samples any material's textures, in any stage.
#ifndef SCONCE_SAMPLE_MATERIAL_GLSL
#define SCONCE_SAMPLE_MATERIAL_GLSL

#include "render/gpu_scene/textures/sample_texture.glsl"
#include "render/material/surface.glsl"

// Both sets of texture coordinates, and how they change from one pixel to the next in x and y.
struct UvFootprint {
  vec4 here, perX, perY;
};

vec2 mapDirection(uint material, uint slot, vec4 sets) {
  vec4 transform = materials[material].maps[slot].transform;
  vec2 uv = ((materials[material].secondUvSets >> slot) & 1u) == 0 ? sets.xy : sets.zw;
  return vec2(dot(transform.xy, uv), dot(transform.zw, uv));
}

vec2 mapCoordinates(uint material, uint slot, vec4 sets) {
  return mapDirection(material, slot, sets) + materials[material].maps[slot].offset;
}

// `slot` is one of the kTexture constants. White if the material has no such texture.
vec4 sampleMaterial(uint material, uint slot, UvFootprint sets) {
  uvec2 handle = materials[material].maps[slot].handle;
  if (handle.x == kNone) return vec4(1);
  return sampleTexture(handle, ((kSrgbTextures >> slot) & 1u) != 0, mapCoordinates(material, slot, sets.here),
                       mapDirection(material, slot, sets.perX), mapDirection(material, slot, sets.perY));
}

// All of an opaque surface's maps but the base colour. Returns the normal, bent by its map.
vec3 sampleFurtherMaps(inout SurfaceSample surface, uint material, UvFootprint sets, vec3 normal, vec4 tangent) {
  vec4 metallicRoughness = sampleMaterial(material, kTextureMetallicRoughness, sets);
  surface.metallic = metallicRoughness.b;
  surface.roughness = metallicRoughness.g;
  surface.occlusion = sampleMaterial(material, kTextureOcclusion, sets).r;
  surface.emissive = sampleMaterial(material, kTextureEmissive, sets).rgb;

  vec3 bump = sampleMaterial(material, kTextureNormal, sets).xyz * 2.0 - 1.0;
  bump.xy *= materials[material].normalScale;
  bool mapped = (materials[material].flags & kMaterialNormalMapped) != 0 && tangent.w != 0.0;
  vec3 bitangent = cross(normal, tangent.xyz) * sign(tangent.w);
  return mapped ? bump.x * tangent.xyz + bump.y * bitangent + bump.z * normal : normal;
}

#endif
