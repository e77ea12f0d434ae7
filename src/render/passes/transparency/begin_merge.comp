#version 460
// Empties the lists and the sums, for the further draws.
#include "render/passes/transparency/transparency_types.h"

layout(local_size_x = kTileSize * kTileSize) in;
WRITES(kBindingFragmentHeads, uint heads[]);
READS(kBindingTransparencyWork, TransparencyWork transparencyWork);

#include "render/passes/transparency/fragment_lists.glsl"
#include "render/passes/transparency/merging.glsl"

void main() {
  uvec2 tile;
  if (!findTile(tile)) return;
  uint merged = mergedFragmentOf(placeOfTile(), pixelIn(tile));
  heads[headIndex(pixelIn(tile))] = 0;
  fragments[merged] = TransparentFragment(uvec4(0), uvec2(0), 0.0, 0);
  mergedLight[merged] = uvec4(0);
  mergedFronts[merged] = uvec2(0);
  for (uint rank = 0; rank + 1 < transparencyWork.layerCount; rank += 4) fragments[holderOfDepth(merged, rank)].first = uvec4(0);
}
