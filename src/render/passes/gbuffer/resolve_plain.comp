#version 460
// Joins the depth of both rasterisers, resolves the pixels that need no texture, and notes where each set of textures
// shows. One dispatch cannot choose among textures: lavapipe has no descriptor indexing.
#include "render/passes/gbuffer/resolve_pixel.glsl"

layout(push_constant) uniform Push { bool withHardware; };
layout(binding = kSlotLocal2) uniform sampler2D hardwareDepth;
layout(binding = kSlotDepth, r32f) uniform writeonly image2D depthImage;
WRITES(kSlotVisibility, uvec2 visibility[]);
WRITES(kSlotLocal0, uint setPlaces[]);

// Keeps most of a tile's pixels from noting the same set.
shared uint lastNoted[32];

void noteSet(uint set) {
  if (lastNoted[set % 32] == set || atomicExchange(lastNoted[set % 32], set) == set) return;
  const uint kTiles = kRegionSize / kTileSize;
  uvec2 tile = gl_WorkGroupID.xy;
  uint region = tile.y / kTiles * frame.regions.x + tile.x / kTiles;
  if (atomicOr(setPlaces[setTiles(set, region)], 1u << tile.y % kTiles * kTiles + tile.x % kTiles) != 0) return;
  setPlaces[setRegion(set, atomicAdd(setPlaces[setStart(set)], 1))] = region;
  setPlaces[setStart(set) + 1] = setPlaces[setStart(set) + 2] = kTiles;
}

void main() {
  if (gl_LocalInvocationIndex < 32) lastNoted[gl_LocalInvocationIndex] = kNone;
  barrier();
  ivec2 pixel = ivec2(gl_WorkGroupID.xy * kTileSize + compactOrder(gl_LocalInvocationIndex));
  if (any(greaterThanEqual(uvec2(pixel), frame.size))) return;
  uvec2 seen = visibility[visibilityIndex(pixel)];
  float depth = uintBitsToFloat(seen.y), other = withHardware ? texelFetch(hardwareDepth, pixel, 0).x : 0.0;
  bool covered = other >= depth;
  imageStore(depthImage, pixel, vec4(covered ? other : depth));
  if (covered) {
    if (seen.y != 0) visibility[visibilityIndex(pixel)] = uvec2(0);
    return;
  }
  TriangleRun run = runOf(seen.x);
  uint set = batches[run.batch].textureSet;
  if (set == kNone) {
    resolvePixel(pixel, triangleIn(run, seen.x), 0);
  } else {
    noteSet(set);
  }
}
