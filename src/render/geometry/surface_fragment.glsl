// Samples a surface's textures and packs them as gbuffer.glsl describes.
#include "render/geometry/surface_terms.glsl"
#define VARYING in
#include "render/geometry/surface_varyings.glsl"

layout(constant_id = 0) const bool kMasked = false;
layout(constant_id = 1) const bool kTriangles = true;

#if PERMUTATION >= 2
// On lavapipe a pixel outside the triangle reads 0 from buffers, so derivatives are taken before any transform.
UvFootprint uvFootprint() { return UvFootprint(vUvSets, vUvSets + dFdx(vUvSets), vUvSets + dFdy(vUvSets)); }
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
  PackedSurface result = blankSurface();
  vec3 normal = vNormal;
#if PERMUTATION >= 1
  vec4 color = vColor * texture(baseColorMap, vBaseUv);
  result.texel.x = packColor30(color.rgb);
  result.alpha = color.a * materials[vMaterial].baseColor.a;
#endif
#if PERMUTATION >= 2
  normal = addFurtherMaps(result, vMaterial, uvFootprint(), vNormal, vTangent);
  result.extras.y = packMotion(gl_FragCoord.xy, vPreviousClip);
#endif
  vec3 faceNormal = kTriangles ? cross(dFdy(vPosition), dFdx(vPosition)) : normal;
  if (!gl_FrontFacing) normal = -normal;
#ifdef EFFECT_CHANGES
  applyEffect(result, normal);
#endif
  addGeometry(result, normal, faceNormal, vInstance);
#if PERMUTATION >= 1
  if (kMasked && result.alpha < materials[vMaterial].alphaCutoff) discard;
#endif
  return result;
}
