#version 460
// Brings the depth that was drawn to the picture's size, for the host. No values are blended.
#include "render/passes/post/post_types.h"

layout(local_size_x = kTileSize, local_size_y = kTileSize) in;
PUSH(StretchPush);
layout(binding = kBindingSource) uniform sampler2D drawnDepth;
WRITES(kBindingTarget, float depths[]);

void main() {
  uvec2 pixel = gl_GlobalInvocationID.xy;
  if (all(lessThan(pixel, push.to))) depths[pixel.y * push.to.x + pixel.x] = texelFetch(drawnDepth, ivec2((2 * pixel + 1) * push.from / (2 * push.to)), 0).x;
}
