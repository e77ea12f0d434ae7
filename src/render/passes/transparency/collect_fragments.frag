#version 460
// samples textures
// Adds a fragment that is in front of the opaque surfaces to its pixel's list.
#include "render/geometry/surface_fragment.glsl"
#include "render/material/sample_layers.glsl"
#include "render/passes/gbuffer/gbuffer.glsl"
#include "render/passes/transparency/transparency_types.h"

layout(early_fragment_tests) in;
layout(constant_id = 2) const bool kLayersVary = false;
WRITES(kBindingFragmentLayers, PackedLayers fragmentLayers[]);
WRITES(kBindingFragmentMotions, uint fragmentMotions[]);
WRITES(kBindingEffectFragments, EffectFragment effectFragments[]);
WRITES(kBindingFragmentHeads, uint heads[]);
WRITES(kBindingTransparentTiles, uint transparentTiles[]);  // The list, then each tile's place in it plus 1, or 0.
WRITES(kBindingTransparencyWork, TransparencyWork transparencyWork);
WRITES(kBindingCounters, Counters counters);

#include "render/passes/transparency/merge_fragment.glsl"

void listTile(uint number) {
  uint flag = frame.tiles.x * frame.tiles.y + number;
  if (transparentTiles[flag] != 0 || atomicCompSwap(transparentTiles[flag], 0, 1) != 0) return;
  uint place = atomicAdd(transparencyWork.tileCount, 1);
  atomicExchange(transparentTiles[flag], place + 1);
  transparentTiles[place] = number;
  atomicMax(transparencyWork.tileGroups[1], place / kTransparentTileColumns + 1);
}

uint packSlopes(vec2 slopes) { return packHalf2x16(clamp(slopes * kSlopeScale, -6e4, 6e4)); }

EffectFragment effectFragmentOf(vec3 normal) {
  float depth = gl_FragCoord.z;
  return EffectFragment(vUvSets.xy, packSlopes(dFdx(vUvSets.xy)), packSlopes(dFdy(vUvSets.xy)),
                        packSlopes(vec2(dFdx(depth), dFdy(depth)) / depth),
                        uint[](packDirection24(normal + dFdx(normal)), packDirection24(normal + dFdy(normal)),
                               packDirection24(normal) | packTopByte(float(push.inHull))));
}

void main() {
  UvFootprint sets = uvFootprint();
  TangentFrame tbn = tangentFrame();
  vec2 maps = vec2(sampleMaterial(vMaterial.x, kTextureTransmission, sets).r, sampleMaterial(vMaterial.x, kTextureThickness, sets).g);
  SurfaceFragment surface;
  bool kept = evaluateSurface(surface);
#ifdef EFFECT_FORWARD
  EffectFragment forEffect = effectFragmentOf(surface.normal);
#endif
  bool blended = (materials[vMaterial.x].flags & (kMaterialBlended | kMaterialAdditive)) != 0;
  float alpha = blended ? surface.alpha : 1.0;
  if (!kept || alpha <= 0.0 || gl_HelperInvocation) return;

  uvec2 pixel = uvec2(gl_FragCoord.xy);
  uint tile = pixel.y / kTileSize * frame.tiles.x + pixel.x / kTileSize, index = kNone;
  if (transparencyWork.stage == kStageListing) {
    listTile(tile);
    index = atomicAdd(counters.transparentFragments, 1);
  } else if (transparencyWork.mergedEnd != 0) {
    uint merged = mergedFragmentOf(transparentTiles[frame.tiles.x * frame.tiles.y + tile] - 1, pixel), depth = max(floatBitsToUint(gl_FragCoord.z), 1);
    if (transparencyWork.stage == kStageFindingDepths) {
      offerDepth(merged, depth);
    } else if (depth > fragments[merged].next) {
      index = atomicAdd(transparencyWork.nextFragment, 1);
    } else {
      mergeFragment(merged, applyFactors(surface.sampled, vInstance), alpha, maps, surface.normal, depth);
    }
  }
  if (index >= fragments.length()) return;
  uint next = atomicExchange(heads[pixel.y * frame.tiles.x * kTileSize + pixel.x], index + 1);
  uint shares = packUnorm2x16(vec2(alpha, 0)) | packUnorm4x8(vec4(0, 0, maps));
  fragments[index] = TransparentFragment(packGBufferA(surface.sampled, surface.normal, surface.faceNormal, surface.bulge, vInstance),
                                         uvec2(packEmissive(surface.sampled), shares), gl_FragCoord.z, next);
  fragmentMotions[index] = packHalf2x16(clamp(surface.motion, -3e4, 3e4));
#ifdef EFFECT_FORWARD
  effectFragments[index] = forEffect;
#endif
  if (kLayersVary) fragmentLayers[index] = packLayers(sampleLayers(vMaterial.x, sets, tbn, gl_FrontFacing ? 1.0 : -1.0));
}
