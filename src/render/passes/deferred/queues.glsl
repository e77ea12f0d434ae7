#ifndef SCONCE_DEFERRED_QUEUES_GLSL
#define SCONCE_DEFERRED_QUEUES_GLSL

#include "render/common/frame.glsl"
#include "render/common/queue.glsl"
#include "render/passes/deferred/deferred_types.h"

uint numberOfTile(uvec2 tile) { return tile.y * frame.tiles.x + tile.x; }
uvec2 tileOfNumber(uint number) { return uvec2(number % frame.tiles.x, number / frame.tiles.x); }

// A ray's reach in 6 bits: in half octaves of the pixel's footprint, rounded up, and with room for where the ray
// starts.
uint packReach(float reach, float footprint) { return min((floatBitsToInt(min(reach / footprint + 8.0, kHuge)) >> 22) - 2 * 130 + 1, 63) << 24; }
float unpackReach(uint bits, float footprint) {
  uint steps = (bits >> 24) & 63u;
  return steps == 63 ? kHuge : footprint * uintBitsToFloat((steps + 2 * 130) << 22);
}

#endif
