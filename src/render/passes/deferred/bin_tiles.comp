#version 460
// Bins the lights of the opaque surfaces, and marks their shadow pages.
#include "render/passes/gbuffer/gbuffer.glsl"
#include "render/shading/bin_tile.glsl"

ShadingPoint point;
bool covered;

void tryOwnPoints(LightList parent, uint first) {
  if (covered) tryCandidates(parent, first, point);
}

void main() {
  uvec2 tile = gl_WorkGroupID.xy;
  ivec2 pixel = ivec2(tile * kTileSize + compactOrder(gl_LocalInvocationIndex));
  float depth = depthAt(pixel);
  covered = depth > 0.0;
  Receiver receiver = unpackReceiver(pixel, depth, texelFetch(gbufferA, min(pixel, ivec2(frame.size) - 1), 0));
  point = shadingPointOf(receiver);
  if (covered) trySuns(point);

  DepthSpan span = measureSpan(covered ? receiver.distance : 1.0, covered ? receiver.distance : 0.0);
  binTile(tile, push.binned != 0 ? regionLights(tile) : allLights(), span);
}
