#version 460
// Finds out whether any pixel has more layers than it may keep.
#include "render/passes/transparency/transparency_types.h"

layout(local_size_x = kTileSize * kTileSize) in;
READS(kBindingFragments, TransparentFragment fragments[]);
READS(kBindingFragmentHeads, uint heads[]);
WRITES(kBindingTransparencyWork, TransparencyWork transparencyWork);

#include "render/passes/transparency/fragment_lists.glsl"

void main() {
  uvec2 tile;
  if (!findTile(tile)) return;
  uint link = heads[headIndex(pixelIn(tile))];
  for (uint count = 0; link != 0 && count < kMaxLayers; ++count) link = fragments[link - 1].next;
  if (link != 0) transparencyWork.tooDeep = 1;
}
