// Works out the surface at a fragment of surface.vert. What becomes of it is for the including pass to say.
#include "render/geometry/vertex_terms.glsl"
#include "render/material/mask.glsl"
#include "render/material/sample_material.glsl"

#define VARYING in
#include "render/geometry/surface_varyings.glsl"

layout(constant_id = 0) const bool kMasked = false;
layout(constant_id = 1) const bool kTriangles = true;

struct SurfaceFragment {
  SurfaceSample sampled;
  float alpha;              // With the material's factor.
  vec3 normal, faceNormal;  // On the side of the eye, and not of unit length.
  float bulge;              // In pixels.
  vec2 motion;              // In pixels.
};

// On lavapipe a helper invocation reads 0 from buffers, so derivatives are taken before any transform.
UvFootprint uvFootprint() { return UvFootprint(vUvSets, dFdx(vUvSets) * frame.textureScale, dFdy(vUvSets) * frame.textureScale); }
TangentFrame tangentFrame() { return TangentFrame(vNormal.xyz, vTangent, instances[vInstance].tangentUvSet, dFdx(vPosition), dFdy(vPosition)); }

#ifdef EFFECT_CHANGES
// Returns whether the effect discards it.
bool applyEffect(inout SurfaceFragment fragment) {
  Surface surface = plainSurface(vMaterial.x, vPosition + frame.eye, vLocalPosition, towardsEye(vPosition), vUvSets.xy,
                                 safeNormalize(fragment.normal));
  surface.color *= fragment.sampled.color * instances[vInstance].tint;
  surface.alpha = fragment.alpha;
  surface.metallic *= fragment.sampled.metallic;
  surface.roughness = fragment.sampled.roughness * (fragment.sampled.roughened ? 1.0 : surface.roughness);
  surface.emissive *= fragment.sampled.emissive;
  beginEffect(vInstance, push.inHull != 0);
  effect_changeSurface(surface);

  vec3 numbers = finiteOrZero(vec3(surface.metallic, surface.roughness, surface.alpha));
  fragment.sampled = SurfaceSample(finiteOrZero(surface.color), finiteOrZero(surface.emissive), numbers.x, numbers.y,
                                   fragment.sampled.occlusion, true, surface.unlit, false);
  fragment.alpha = numbers.z;
  fragment.normal = finiteOrZero(surface.normal);
  return surface.discarded;
}
#endif

// Returns false if an alpha test or an effect discards the fragment. The caller does that, after its derivatives.
bool evaluateSurface(out SurfaceFragment fragment) {
  fragment = SurfaceFragment(whiteSample(), 1.0, vNormal.xyz, vec3(0), bulgeOf(vNormal, vPosition), vec2(0));
  bool kept = true;
  vec2 basePerX = dFdx(vBaseUv), basePerY = dFdy(vBaseUv);
  vec4 color = vColor * sampleTexture(vMaterial.yz, true, vBaseUv, basePerX * frame.textureScale, basePerY * frame.textureScale);
  fragment.sampled.color = color.rgb;
  fragment.alpha = color.a * materials[vMaterial.x].baseColor.a;
  fragment.normal = sampleFurtherMaps(fragment.sampled, vMaterial.x, uvFootprint(), tangentFrame());
  fragment.motion = motionFrom(vPreviousClip, gl_FragCoord.xy);
  fragment.faceNormal = kTriangles ? cross(dFdy(vPosition), dFdx(vPosition)) : fragment.normal;
  if (!gl_FrontFacing) {
    fragment.normal = -fragment.normal;
    fragment.bulge = -fragment.bulge;
  }
#ifdef EFFECT_CHANGES
  if (kMasked) fragment.alpha = maskAlpha(vMaterial.x, vBaseUv, vColor.a);
  kept = !applyEffect(fragment);
  if (kMasked && fragment.alpha < materials[vMaterial.x].alphaCutoff) kept = false;
#else
  if (kMasked) kept = maskCovers(vMaterial.x, vBaseUv, basePerX, basePerY, vColor.a, gl_FragCoord.xyz);
#endif
  return kept;
}
