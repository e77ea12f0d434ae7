// Samples any material's textures, in any stage.
#ifndef SCONCE_SAMPLE_MATERIAL_GLSL
#define SCONCE_SAMPLE_MATERIAL_GLSL

#include "render/gpu_scene/textures/sample_texture.glsl"
#include "render/material/surface.glsl"

// Both sets of texture coordinates, and how they change from one pixel to the next in x and y.
struct UvFootprint {
  vec4 here, perX, perY;
};

GpuTextureMap mapOf(uint material, uint slot) {
  if (slot < kFirstLayerTexture) return materials[material].maps[slot];
  return materialLayers[materials[material].layers].maps[slot - kFirstLayerTexture];
}

uint uvSetOf(uint material, uint slot) { return (materials[material].secondUvSets >> slot) & 1u; }

vec2 mapDirection(uint material, uint slot, vec4 sets) {
  vec4 transform = mapOf(material, slot).transform;
  vec2 uv = uvSetOf(material, slot) == 0 ? sets.xy : sets.zw;
  return vec2(dot(transform.xy, uv), dot(transform.zw, uv));
}

vec2 mapCoordinates(uint material, uint slot, vec4 sets) {
  return mapDirection(material, slot, sets) + mapOf(material, slot).offset;
}

// `slot` is one of the kTexture constants. White if the material has no such texture. A layer's slot is for a
// material that has layers.
vec4 sampleMaterial(uint material, uint slot, UvFootprint sets) {
  uvec2 handle = mapOf(material, slot).handle;
  if (handle.x == kNone) return vec4(1);
  return sampleTexture(handle, ((kSrgbTextures >> slot) & 1u) != 0, mapCoordinates(material, slot, sets.here),
                       mapDirection(material, slot, sets.perX), mapDirection(material, slot, sets.perY));
}

// The tangent space at a pixel. Nothing is of unit length.
struct TangentFrame {
  vec3 normal;
  vec4 tangent;       // w is the bitangent's sign; 0 if the mesh has no tangents.
  uint tangentUvSet;  // As GpuInstance has it.
  vec3 perX, perY;    // How the position changes from one pixel to the next.
};

// The tangent-to-world matrix of a normal or anisotropy map. Tangents that came with the mesh are used as they are.
// Generated ones are adapted to the map's UV set and transform, from derivatives if need be.
mat3 axesOfMap(uint material, uint slot, UvFootprint sets, TangentFrame tbn) {
  vec4 tangent = tbn.tangent, transform = mapOf(material, slot).transform;
  if (tbn.tangentUvSet != kNone) {
    bool alongTangents = uvSetOf(material, slot) == tbn.tangentUvSet && all(lessThanEqual(abs(transform.yz), 1e-4 * abs(transform.xw)));
    vec2 signs = mix(vec2(1), vec2(-1), lessThan(transform.xw, vec2(0)));
    if (alongTangents) {
      tangent *= vec4(signs.xxx, signs.x * signs.y);
    } else {
      vec2 perX = mapDirection(material, slot, sets.perX), perY = mapDirection(material, slot, sets.perY);
      float turn = sign(perX.x * perY.y - perX.y * perY.x);
      vec3 right = (tbn.perX * perY.y - tbn.perY * perX.y) * turn, up = (tbn.perX * perY.x - tbn.perY * perX.x) * turn;
      right = safeNormalize(cross(cross(tbn.normal, right), tbn.normal));
      if (turn != 0.0) tangent = vec4(right, dot(cross(tbn.normal, right), up) < 0.0 ? -1.0 : 1.0);
    }
  }
  return mat3(tangent.xyz, cross(tbn.normal, tangent.xyz) * sign(tangent.w), tbn.normal);
}

// `texel` is of the normal map in `slot`.
vec3 bentNormal(vec4 texel, float scale, uint material, uint slot, UvFootprint sets, TangentFrame tbn) {
  if (mapOf(material, slot).handle.x == kNone || tbn.tangent.w == 0.0) return tbn.normal;
  return axesOfMap(material, slot, sets, tbn) * ((texel.xyz * 2.0 - 1.0) * vec3(scale, scale, 1));
}

// Specular anti-aliasing: what the normal map's variance within a pixel adds to GGX alpha squared (Toksvig, "Mipmapping
// Normal Maps").
float slopeVariance(vec4 texel, float scale, uint material, uint slot, TangentFrame tbn) {
  uvec2 handle = mapOf(material, slot).handle;
  if (handle.x == kNone || (handle.y & kHandlePacksNormals) == 0 || tbn.tangent.w == 0.0) return 0.0;
  float mean = max(length(texel.xyz * 2.0 - 1.0), 0.01);
  return mean > 0.99999 ? 0.0 : 2.0 * (1.0 - mean) / mean * square(scale);
}

float roughenedBy(float roughness, float variance) { return min(sqrt(sqrt(square(square(roughness)) + variance)), 1.0); }

// All of an opaque surface's maps but the base colour. Returns the normal, bent by its map.
vec3 sampleFurtherMaps(inout SurfaceSample surface, uint material, UvFootprint sets, TangentFrame tbn) {
  vec4 metallicRoughness = sampleMaterial(material, kTextureMetallicRoughness, sets);
  surface.metallic = metallicRoughness.b;
  surface.roughness = metallicRoughness.g;
  surface.occlusion = sampleMaterial(material, kTextureOcclusion, sets).r;
  surface.emissive = sampleMaterial(material, kTextureEmissive, sets).rgb;

  vec4 bump = sampleMaterial(material, kTextureNormal, sets);
  float variance = slopeVariance(bump, materials[material].normalScale, material, kTextureNormal, tbn);
  surface.roughened = variance > 0.0;
  if (surface.roughened) surface.roughness = roughenedBy(surface.roughness * materials[material].roughness, variance);
  return bentNormal(bump, materials[material].normalScale, material, kTextureNormal, sets, tbn);
}

#endif
