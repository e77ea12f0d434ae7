// Samples the textures of a material's layers, in any stage.
#ifndef SCONCE_SAMPLE_LAYERS_GLSL
#define SCONCE_SAMPLE_LAYERS_GLSL

#include "render/material/layers.glsl"
#include "render/material/sample_material.glsl"

// For a material whose layers vary. `side` is -1 where its normals are turned round to face the eye, and else 1.
LayerSample sampleLayers(uint material, UvFootprint sets, TangentFrame tbn, float side) {
  uint layers = materials[material].layers, mapped = materialLayers[layers].mapped;
  LayerSample sampled = evenLayers(tbn.normal);
  vec4 bump = vec4(0);
  vec3 grain = vec3(1, 0.5, 1);
  // One loop keeps the sampler's code to one copy.
  for (uint rest = mapped; rest != 0; rest &= rest - 1) {
    uint slot = findLSB(rest);
    vec4 texel = sampleMaterial(material, slot, sets);
    if (slot == kTextureSpecular) sampled.specular.a = texel.a;
    if (slot == kTextureSpecularColor) sampled.specular.rgb = texel.rgb;
    if (slot == kTextureClearcoat) sampled.clearcoat = texel.r;
    if (slot == kTextureClearcoatRoughness) sampled.clearcoatRoughness = texel.g;
    if (slot == kTextureClearcoatNormal) bump = texel;
    if (slot == kTextureSheenColor) sampled.sheen.rgb = texel.rgb;
    if (slot == kTextureSheenRoughness) sampled.sheen.a = texel.a;
    if (slot == kTextureAnisotropy) grain = texel.rgb;
    if (slot == kTextureIridescence) sampled.iridescence = texel.r;
    if (slot == kTextureIridescenceThickness) sampled.filmThickness = texel.g;
    if (slot == kTextureDiffuseTransmission) sampled.transmission.a = texel.a;
    if (slot == kTextureDiffuseTransmissionColor) sampled.transmission.rgb = texel.rgb;
  }
  float scale = materialLayers[layers].clearcoatNormalScale;
  sampled.clearcoatRoughness = roughenedBy(sampled.clearcoatRoughness * materialLayers[layers].clearcoatRoughness,
                                           slopeVariance(bump, scale, material, kTextureClearcoatNormal, tbn));
  sampled.coatNormal = side * bentNormal(bump, scale, material, kTextureClearcoatNormal, sets, tbn);

  // With no anisotropy map, the mesh's tangents are taken as they are.
  if ((mapped & (1u << kTextureAnisotropy)) == 0) tbn.tangentUvSet = kNone;
  vec2 turn = materialLayers[layers].anisotropyTurn, along = mat2(turn, -turn.y, turn.x) * (grain.xy * 2.0 - 1.0);
  sampled.grain = axesOfMap(material, kTextureAnisotropy, sets, tbn) * vec3(along, 0);
  sampled.anisotropy = tbn.tangent.w != 0.0 && sampled.grain != vec3(0) ? grain.z : 0.0;
  return sampled;
}

#endif
