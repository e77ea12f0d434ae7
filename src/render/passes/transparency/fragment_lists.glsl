// What the passes over transparent tiles share. The includer declares `transparencyWork`.
#include "render/passes/transparency/shaded_fragment.glsl"

READS(kBindingTransparentTiles, uint transparentTiles[]);

// The index of the workgroup's tile in the list of tiles.
uint placeOfTile() { return gl_WorkGroupID.y * kTransparentTileColumns + gl_WorkGroupID.x; }

// The workgroup's tile; false for the spare ones of the last row.
bool findTile(out uvec2 tile) {
  uint place = placeOfTile(), number = place < transparencyWork.tileCount ? transparentTiles[place] : 0;
  tile = uvec2(number % frame.tiles.x, number / frame.tiles.x);
  return place < transparencyWork.tileCount;
}

ivec2 pixelIn(uvec2 tile) { return ivec2(tile * kTileSize + compactOrder(gl_LocalInvocationIndex)); }

bool isMerged(uint number) { return number < transparencyWork.mergedEnd; }
