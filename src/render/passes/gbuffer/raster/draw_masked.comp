#version 460
// samples textures
// A team of 32 for each tile of each large masked triangle. It takes 8 x 4 pixels at a time.
#define MASKED 1
#include "render/passes/gbuffer/raster/draw_pixel.glsl"

layout(local_size_x = 32 * kTeamsPerGroup) in;
PUSH(RasterPush);
READS(kBindingRasterWork, RasterWork work);
READS(kBindingMaskedTiles, uvec2 maskedTiles[]);

void drawTile(uint number, ivec2 corner) {
  VisibleTriangle visible = visibleTriangle(number);
  ScreenTriangle triangle;
  if (!setUpTriangle(visible, corner, min(corner + kMaskedTileSize, ivec2(frame.size)) - 1, triangle)) return;
  beginTriangle(visible);
  ivec2 block = triangle.first, lane = ivec2(gl_LocalInvocationIndex % 8, gl_LocalInvocationIndex / 8 % 4);
  do {
    if (all(lessThanEqual(block + lane, triangle.last))) drawPixel(number, triangle, block + lane);
    block = block.x + 8 <= triangle.last.x ? ivec2(block.x + 8, block.y) : ivec2(triangle.first.x, block.y + 4);
  } while (block.y <= triangle.last.y);
}

void main() {
  uint count = min(work.maskedTiles[push.phase].count, maskedTiles.length());
  for (uint i = gl_GlobalInvocationID.x / 32; i < count; i += kTeamsPerGroup * gl_NumWorkGroups.x) {
    uvec2 tile = maskedTiles[i];
    drawTile(tile.x, ivec2(tile.y & 0xFFFFu, tile.y >> 16) * kMaskedTileSize);
  }
}
