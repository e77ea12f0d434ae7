// The depth pyramid holds the farthest depth in cells of 4, 8, 16, 32 and 64 pixels, level after level. It stops at
// one region so that a single dispatch builds it. Cells of 2 pixels follow, as level -1.
#ifndef SCONCE_DEPTH_PYRAMID_GLSL
#define SCONCE_DEPTH_PYRAMID_GLSL

#include "render/common/frame.glsl"

const int kPyramidLevels = 5;

uint pyramidIndex(int level, uvec2 cell) {
  uint finerPerRegion = level < 0 ? kPyramidFloatsPerRegion : (1024u - (1024u >> 2 * level)) / 3u;
  return finerPerRegion * frame.regions.x * frame.regions.y + cell.y * (frame.regions.x << (4 - level)) + cell.x;
}

#endif
