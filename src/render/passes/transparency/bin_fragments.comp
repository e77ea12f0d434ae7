#version 460
// As passes/deferred/bin_tiles.comp, for the fragments of a tile. They have light lists of their own.
#include "render/passes/transparency/transparency_types.h"
#include "render/shading/bin_tile.glsl"
#include "render/passes/gbuffer/read_layers.glsl"

READS(kBindingFragments, TransparentFragment fragments[]);
READS(kBindingFragmentHeads, uint heads[]);
READS(kBindingTransparencyWork, TransparencyWork transparencyWork);

#include "render/passes/transparency/fragment_lists.glsl"

ivec2 pixel;

Receiver receiverOf(uint link) { return unpackReceiver(pixel, fragments[link - 1].depth, fragments[link - 1].first); }

void tryOwnPoints(LightList parent, uint first, uint round) {
  for (uint link = heads[headIndex(pixel)]; link != 0; link = fragments[link - 1].next) {
    tryCandidates(parent, first, round, layeredPointOf(receiverOf(link)));
  }
}

void main() {
  if (inOtherSlice()) return;
  uvec2 tile;
  if (!findTile(tile)) return;
  pixel = ivec2(tile * kTileSize + spreadOrder(gl_LocalInvocationIndex));
  float near = kHuge, far = 0.0;
  for (uint link = heads[headIndex(pixel)]; link != 0; link = fragments[link - 1].next) {
    Receiver receiver = receiverOf(link);
    near = min(near, receiver.distance);
    far = max(far, receiver.distance);
    trySuns(layeredPointOf(receiver));
  }
  binTile(tile, allLights(), measureSpan(near, far), 0.0);
}
