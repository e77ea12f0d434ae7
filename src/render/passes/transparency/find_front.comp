#version 460
// The depth of each pixel's nearest fragment, or 0.
#include "render/passes/transparency/transparency_types.h"
#include "render/common/frame.glsl"

layout(local_size_x = kTileSize, local_size_y = kTileSize) in;
READS(kBindingFragments, TransparentFragment fragments[]);
READS(kBindingFragmentHeads, uint heads[]);
layout(binding = kBindingFrontOfFragments, r32f) uniform writeonly image2D front;

void main() {
  uvec2 pixel = gl_GlobalInvocationID.xy;
  float depth = 0.0;
  for (uint link = heads[pixel.y * frame.tiles.x * kTileSize + pixel.x]; link != 0; link = fragments[link - 1].next) depth = max(depth, fragments[link - 1].depth);
  if (all(lessThan(pixel, frame.size))) imageStore(front, ivec2(pixel), vec4(depth));
}
