// Numbered things that cover rectangles of tiles. Each column and each row of tiles has a bit for each thing, so a tile
// finds its own, in their order, from two masks. There is no list to overflow.
#ifndef SCONCE_TILE_MASKS_GLSL
#define SCONCE_TILE_MASKS_GLSL

#include "render/common/frame.glsl"

#ifdef WRITES_TILE_MASKS

WRITES(kBindingTileMasks, uint tileMasks[]);

// `words` is the length of a mask. The pixels may lie outside the picture, but some between them must not.
void addToTiles(uint thing, uint words, vec2 firstPixel, vec2 lastPixel) {
  uvec2 first = uvec2(clamp(firstPixel, vec2(0), vec2(frame.size - 1))) / kTileSize, last = uvec2(clamp(lastPixel, vec2(0), vec2(frame.size - 1))) / kTileSize;
  for (uint x = first.x; x <= last.x; ++x) atomicOr(tileMasks[x * words + thing / 32], 1u << (thing % 32));
  for (uint y = first.y; y <= last.y; ++y) atomicOr(tileMasks[(frame.tiles.x + y) * words + thing / 32], 1u << (thing % 32));
}

#else

READS(kBindingTileMasks, uint tileMasks[]);

const uint kMaskThreads = kTileSize * kTileSize;
shared uint sharedMask[kMaskThreads], usedMaskWords[kMaskThreads / 32];

// The includer defines it.
void visitThing(uint thing);

// Every thread of the tile's workgroup calls it. There are `count` things.
void visitTile(uvec2 tile, uint words, uint count) {
  uint thread = gl_LocalInvocationIndex;
  for (uint first = 0; 32 * first < count; first += kMaskThreads) {
    barrier();
    if (thread < usedMaskWords.length()) usedMaskWords[thread] = 0;
    barrier();
    uint own = first + thread, mask = 32 * own < count ? tileMasks[tile.x * words + own] & tileMasks[(frame.tiles.x + tile.y) * words + own] : 0;
    sharedMask[thread] = mask;
    if (mask != 0) atomicOr(usedMaskWords[thread / 32], 1u << (thread % 32));
    barrier();
    for (uint group = 0; group < usedMaskWords.length() && 32 * (first + 32 * group) < count; ++group) {
      for (uint used = usedMaskWords[group]; used != 0; used &= used - 1) {
        uint word = 32 * group + findLSB(used), bits = sharedMask[word];
        do {
          visitThing(32 * (first + word) + findLSB(bits));
        } while ((bits &= bits - 1) != 0);
      }
    }
  }
}

#endif
#endif
