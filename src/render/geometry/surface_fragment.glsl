// Samples a surface's textures and packs them as gbuffer.glsl describes.
#include "render/shared/frame.glsl"
#include "render/shared/scene.glsl"
#define VARYING in
#include "render/geometry/surface_varyings.glsl"

layout(constant_id = 0) const bool kMasked = false;
layout(constant_id = 1) const bool kTriangles = true;

layout(binding = kSlotTextures + kTextureBaseColor) uniform sampler2D baseColorMap;
layout(binding = kSlotTextures + kTextureMetallicRoughness) uniform sampler2D metallicRoughnessMap;
layout(binding = kSlotTextures + kTextureNormal) uniform sampler2D normalMap;
layout(binding = kSlotTextures + kTextureOcclusion) uniform sampler2D occlusionMap;
layout(binding = kSlotTextures + kTextureEmissive) uniform sampler2D emissiveMap;

struct PackedSurface {
  uvec4 texel;
  uvec2 extras;
  float alpha;
};

#if TIER >= 2
// On lavapipe a pixel outside the triangle reads 0 from buffers, so derivatives are taken before the transform.
vec4 sampleMap(sampler2D map, uint slot) {
  vec2 uv = textureCoordinates(vMaterial, slot, vUvSets);
  return textureGrad(map, uv, textureCoordinates(vMaterial, slot, vUvSets + dFdx(vUvSets)) - uv,
                     textureCoordinates(vMaterial, slot, vUvSets + dFdy(vUvSets)) - uv);
}

vec3 mappedNormal() {
  vec3 bump = sampleMap(normalMap, kTextureNormal).xyz * 2.0 - 1.0;
  bump.xy *= materials[vMaterial].normalScale;
  bool mapped = (materials[vMaterial].flags & kMaterialNormalMapped) != 0 && vTangent.w != 0.0;
  vec3 bitangent = cross(vNormal, vTangent.xyz) * sign(vTangent.w);
  return mapped ? bump.x * vTangent.xyz + bump.y * bitangent + bump.z * vNormal : vNormal;
}

vec2 motionInPixels() {
  vec2 previous = (vPreviousClip.xy / max(vPreviousClip.z, 1e-6) * 0.5 + 0.5) * vec2(frame.size);
  return clamp(gl_FragCoord.xy - frame.jitter - previous, -3e4, 3e4);
}
#endif

#ifdef EFFECT_CHANGES
void applyEffect(inout PackedSurface result, inout vec3 normal) {
  Surface surface = plainSurface(vMaterial, vPosition + frame.eye, vLocalPosition, towardsEye(vPosition), vUvSets.xy, safeNormalize(normal));
  surface.color *= unpackColor30(result.texel.x);
  surface.alpha = result.alpha;
  surface.metallic *= unpackTopByte(result.texel.y);
  surface.roughness *= unpackTopByte(result.texel.w);
  surface.emissive *= unpackColor30(result.extras.x);
  beginEffect(vInstance, inHull);
  effect_changeSurface(surface);
  if (surface.discarded) discard;

  normal = finiteOrZero(surface.normal);
  vec3 numbers = finiteOrZero(vec3(surface.metallic, surface.roughness, surface.alpha));
  result.texel.x = packColor30(finiteOrZero(surface.color)) | kTexelFinal | (surface.unlit ? kTexelUnlit : 0);
  result.texel.yw = uvec2(packTopByte(numbers.x), packTopByte(numbers.y));
  result.extras.x = packRadiance(finiteOrZero(surface.emissive));
  result.alpha = numbers.z;
}
#endif

PackedSurface packSurface() {
  const uint kFullByte = 0xFF000000u;
  PackedSurface result = PackedSurface(uvec4(0x3FFFFFFFu, uvec3(kFullByte)), uvec2(0), 1.0);
  vec3 normal = vNormal;
#if TIER >= 1
  vec4 color = vColor * texture(baseColorMap, vBaseUv);
  result.texel.x = packColor30(color.rgb);
  result.alpha = color.a * materials[vMaterial].baseColor.a;
#endif
#if TIER >= 2
  normal = mappedNormal();
  vec4 metallicRoughness = sampleMap(metallicRoughnessMap, kTextureMetallicRoughness);
  result.texel.yzw = uvec3(packTopByte(metallicRoughness.b), packTopByte(sampleMap(occlusionMap, kTextureOcclusion).r),
                           packTopByte(metallicRoughness.g));
  result.extras = uvec2(packColor30(sampleMap(emissiveMap, kTextureEmissive).rgb), packHalf2x16(motionInPixels()));
#endif
  vec3 faceNormal = kTriangles ? cross(dFdy(vPosition), dFdx(vPosition)) : normal;
  if (!gl_FrontFacing) normal = -normal;
#ifdef EFFECT_CHANGES
  applyEffect(result, normal);
#endif
  result.texel.yzw |= uvec3(packDirection24(normal), packDirection24(faceNormal), vInstance);
#if TIER >= 1
  if (kMasked && result.alpha < materials[vMaterial].alphaCutoff) discard;
#endif
  return result;
}
