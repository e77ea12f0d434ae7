#version 460
// Adds a fragment that is in front of the opaque surfaces to its pixel's list.
#define PERMUTATION 2
#include "render/geometry/surface_fragment.glsl"
#include "render/passes/transparency/transparency_types.h"
#include "render/passes/gbuffer/visibility_layout.glsl"

layout(early_fragment_tests) in;
layout(binding = kSlotTextures + kTextureTransmission) uniform sampler2D transmissionMap;
layout(binding = kSlotTextures + kTextureThickness) uniform sampler2D thicknessMap;
READS(kSlotVisibility, uvec2 visibility[]);
WRITES(kSlotFragments, TransparentFragment fragments[]);
WRITES(kSlotFragmentHeads, uint heads[]);
WRITES(kSlotTransparentTiles, uint transparentTiles[]);  // The list, then a flag for each tile.
WRITES(kSlotTransparencyWork, TransparencyWork transparencyWork);
WRITES(kSlotCounters, Counters counters);

// The depth test knows only what the hardware has drawn. If that is all, the visibility buffer is a few zeros.
bool hiddenInCompute(uvec2 pixel, float slack) {
  uint depth = visibility[min(visibilityIndex(pixel), visibility.length() - 1)].y;
  return uintBitsToFloat(depth) > gl_FragCoord.z + slack;
}

void listTile(uvec2 tile) {
  uint number = tile.y * frame.tiles.x + tile.x, flag = frame.tiles.x * frame.tiles.y + number;
  if (transparentTiles[flag] != 0 || atomicExchange(transparentTiles[flag], 1) != 0) return;
  uint place = atomicAdd(transparencyWork.tileCount, 1);
  transparentTiles[place] = number;
  atomicMax(transparencyWork.tileGroups[1], place / kTransparentTileColumns + 1);
}

void main() {
  vec2 maps = vec2(sampleMap(transmissionMap, vMaterial, kTextureTransmission, uvFootprint()).r,
                   sampleMap(thicknessMap, vMaterial, kTextureThickness, uvFootprint()).g);
  PackedSurface surface = packSurface();
  bool blended = (materials[vMaterial].flags & (kMaterialBlended | kMaterialAdditive)) != 0;
  float alpha = blended ? surface.alpha : 1.0;
  uvec2 pixel = uvec2(gl_FragCoord.xy);
  // The hardware takes depth from snapped corners, and a decal must not sink into its wall for that.
  float slack = fwidth(gl_FragCoord.z) / 256.0;
  if (alpha <= 0.0 || gl_HelperInvocation || hiddenInCompute(pixel, slack)) return;

  uint index = atomicAdd(counters.transparentFragments, 1);
  if (index >= fragments.length()) return;
  uint next = atomicExchange(heads[pixel.y * frame.tiles.x * kTileSize + pixel.x], index + 1);
  uint shares = packUnorm2x16(vec2(alpha, 0)) | packUnorm4x8(vec4(0, 0, maps));
  fragments[index] = TransparentFragment(surface.texel, uvec2(surface.extras.x, shares), gl_FragCoord.z, next, vUvSets.xy, surface.texel.y, uint(inHull));
  listTile(pixel / kTileSize);
}
