// The parts of a surface that the two rasterisers work out alike.
#ifndef SCONCE_SURFACE_TERMS_GLSL
#define SCONCE_SURFACE_TERMS_GLSL

#include "render/common/frame.glsl"
#include "render/gpu_scene/scene.glsl"

// Both sets of texture coordinates: at a pixel, and at its neighbours in x and y.
struct UvFootprint {
  vec4 here, besideX, besideY;
};

// As gbuffer.glsl describes.
struct PackedSurface {
  uvec4 texel;
  uvec2 extras;
  float alpha;
};

// White, with no direction and no instance.
PackedSurface blankSurface() { return PackedSurface(uvec4(0x3FFFFFFFu, uvec3(0xFF000000u)), uvec2(0), 1.0); }

void addGeometry(inout PackedSurface surface, vec3 normal, vec3 faceNormal, uint instance) {
  surface.texel.yzw |= uvec3(packDirection24(normal), packDirection24(faceNormal), instance);
}

vec4 worldTangent(mat3x4 rows, GpuAttributes more) {
  return vec4(safeNormalize(unpackDirection32(more.tangent) * mat3(rows)), more.bitangentSign * handednessOf(rows));
}

// Relative. `local` and `rows` are those of now.
vec3 previousPosition(uint instance, uint index, vec3 local, mat3x4 rows) {
  uint mesh = instances[instance].mesh, motion = instances[instance].flags >> kInstanceMotionShift;
  if (meshes[mesh].posedInStep == frame.motionStep) local = vertices[meshes[mesh].previousVertices + index].position;
  if (motion < frame.motionCount && motions[motion].instance == instance) {
    rows = rowsRelativeTo(motions[motion].rows, frame.eye);
  }
  return vec4(local, 1) * rows;
}

// `previousClip` has x, y and w.
uint packMotion(vec2 point, vec3 previousClip) {
  vec2 previous = (previousClip.xy / max(previousClip.z, 1e-6) * 0.5 + 0.5) * vec2(frame.size);
  return packHalf2x16(clamp(point - frame.jitter - previous, -3e4, 3e4));
}

layout(binding = kSlotTextures + kTextureBaseColor) uniform sampler2D baseColorMap;
layout(binding = kSlotTextures + kTextureMetallicRoughness) uniform sampler2D metallicRoughnessMap;
layout(binding = kSlotTextures + kTextureNormal) uniform sampler2D normalMap;
layout(binding = kSlotTextures + kTextureOcclusion) uniform sampler2D occlusionMap;
layout(binding = kSlotTextures + kTextureEmissive) uniform sampler2D emissiveMap;

vec4 sampleMap(sampler2D map, uint material, uint slot, UvFootprint sets) {
  vec2 uv = textureCoordinates(material, slot, sets.here);
  return textureGrad(map, uv, textureCoordinates(material, slot, sets.besideX) - uv,
                     textureCoordinates(material, slot, sets.besideY) - uv);
}

// All maps but the base colour. Returns the normal, bent by its map.
vec3 addFurtherMaps(inout PackedSurface surface, uint material, UvFootprint sets, vec3 normal, vec4 tangent) {
  vec4 metallicRoughness = sampleMap(metallicRoughnessMap, material, kTextureMetallicRoughness, sets);
  float occlusion = sampleMap(occlusionMap, material, kTextureOcclusion, sets).r;
  surface.texel.yzw = uvec3(packTopByte(metallicRoughness.b), packTopByte(occlusion), packTopByte(metallicRoughness.g));
  surface.extras.x = packColor30(sampleMap(emissiveMap, material, kTextureEmissive, sets).rgb);

  vec3 bump = sampleMap(normalMap, material, kTextureNormal, sets).xyz * 2.0 - 1.0;
  bump.xy *= materials[material].normalScale;
  bool mapped = (materials[material].flags & kMaterialNormalMapped) != 0 && tangent.w != 0.0;
  vec3 bitangent = cross(normal, tangent.xyz) * sign(tangent.w);
  return mapped ? bump.x * tangent.xyz + bump.y * bitangent + bump.z * normal : normal;
}

#endif
