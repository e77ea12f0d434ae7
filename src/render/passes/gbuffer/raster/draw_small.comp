#version 460
// variants: MASKED=0 MASKED=1
// samples textures
// A thread for each of the phase's triangles, the masked ones or the rest. It draws a small one, and lists a large one
// for draw_masked.comp or draw_large.comp.
#include "render/passes/gbuffer/raster/draw_pixel.glsl"

layout(local_size_x = 32 * kTeamsPerGroup) in;
PUSH(RasterPush);
WRITES(kBindingRasterWork, RasterWork work);

// Listing fails if the list is full: then the thread draws it after all, which is only slower.
#if MASKED
WRITES(kBindingMaskedTiles, uvec2 maskedTiles[]);  // A triangle's number, and a tile's x and y.

const int kMaxSmallPixels = 24;  // In its bounds.

bool listLarge(uint number, ScreenTriangle triangle) {
  uvec2 first = triangle.first / kMaskedTileSize, size = triangle.last / kMaskedTileSize - first + 1;
  uint count = size.x * size.y, start = atomicAdd(work.maskedTiles[push.phase].count, count);
  uint end = min(start + count, maskedTiles.length());
  atomicMax(work.maskedTiles[push.phase].groups[0], min((end - 1) / kTeamsPerGroup + 1, kMaxGroupsInRow));
  for (uint i = 0; start + i < end; ++i) maskedTiles[start + i] = uvec2(number, (first.x + i % size.x) | ((first.y + i / size.x) << 16));
  return end == start + count;
}
#else
WRITES(kBindingLargeNumbers, uint largeNumbers[]);
WRITES(kBindingLargeRegions, uint largeRegions[]);  // A byte each: the first in x and y, and the last.

const int kMaxSmallPixels = 128;

bool listLarge(uint number, ScreenTriangle triangle) {
  uint place = atomicAdd(work.largeCounts[push.phase], 1);
  if (place >= largeNumbers.length()) return false;
  uvec4 regions = uvec4(triangle.first, triangle.last) / kRegionSize;
  largeNumbers[place] = number;
  largeRegions[place] = regions.x | (regions.y << 8) | (regions.z << 16) | (regions.w << 24);
  return true;
}
#endif

void draw(uint number) {
  VisibleTriangle visible = visibleTriangle(number);
  if (!visible.exists || (visible.kind & kKindMasked) != MASKED * kKindMasked) return;
  ScreenTriangle triangle;
  if (!setUpTriangle(visible, ivec2(0), ivec2(frame.size) - 1, triangle)) return;
  ivec2 size = triangle.last - triangle.first + 1;
  if (size.x * size.y > kMaxSmallPixels && listLarge(number, triangle)) return;

  beginTriangle(visible);
  // One loop, so that threads wait for the largest triangle, and not for the widest times the tallest.
  ivec2 pixel = triangle.first;
  do {
    drawPixel(number, triangle, pixel);
    pixel = pixel.x < triangle.last.x ? ivec2(pixel.x + 1, pixel.y) : ivec2(triangle.first.x, pixel.y + 1);
  } while (pixel.y <= triangle.last.y);
}

void main() {
  uvec2 numbers = numbersOfPhase(push.phase);
  for (uint number = numbers.x + gl_GlobalInvocationID.x; number < numbers.y; number += 256 * gl_NumWorkGroups.x) draw(number);
}
