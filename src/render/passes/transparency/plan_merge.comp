#version 460
// Shares the room out evenly among the listed tiles' pixels if layers must be merged, and else empties the further
// draws.
#include "render/passes/transparency/transparency_types.h"

layout(local_size_x = 1) in;
PUSH(PlanMergePush);
READS(kBindingCounters, Counters counters);
WRITES(kBindingTransparencyWork, TransparencyWork transparencyWork);
WRITES(kBindingRedrawCounts, uint drawCounts[]);

void main() {
  transparencyWork.stage = kStageFindingDepths;
  if (counters.transparentFragments <= push.capacity && transparencyWork.tooDeep == 0) {
    for (uint i = push.firstCount; i < push.endCount; ++i) drawCounts[i] = 0;
    return;
  }
  uint pixels = transparencyWork.tileCount * kTileSize * kTileSize;
  [[unroll]] for (int i = 0; i < 3; ++i) transparencyWork.mergeGroups[i] = transparencyWork.tileGroups[i];
  transparencyWork.layerCount = min(push.capacity / pixels, kMaxLayers);
  transparencyWork.mergedEnd = transparencyWork.nextFragment = pixels;
}
