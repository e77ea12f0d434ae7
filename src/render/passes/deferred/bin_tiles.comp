#version 460
// Bins the lights of the opaque surfaces.
#include "render/shading/bin_tile.glsl"

Receiver surface;
bool covered;

void tryOwnSurfaces(LightList parent, uint first) {
  if (covered) tryCandidates(parent, first, surface);
}

void main() {
  uvec2 tile = gl_WorkGroupID.xy;
  ivec2 pixel = ivec2(tile * kTileSize + compactOrder(gl_LocalInvocationIndex));
  float depth = depthAt(pixel);
  covered = depth > 0.0;
  surface = unpackReceiver(pixel, depth, texelFetch(gbufferA, min(pixel, ivec2(frame.size) - 1), 0));
  if (covered) trySuns(surface);
  DepthSpan span = measureSpan(covered ? surface.distance : 1.0, covered ? surface.distance : 0.0);
  binTile(tile, binned ? regionLights(tile) : allLights(), span);
}
