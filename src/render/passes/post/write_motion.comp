#version 460
// Motion vectors for the host. Sconce's own passes work them out as they go.
#include "render/passes/gbuffer/gbuffer.glsl"
#include "render/passes/post/post_types.h"

layout(local_size_x = kTileSize, local_size_y = kTileSize) in;
layout(binding = kBindingTarget, rg32f) uniform writeonly image2D motion;

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(uvec2(pixel), frame.size))) return;
  imageStore(motion, pixel, vec4(previousPoint(pixel, depthAt(pixel)) - (vec2(pixel) + 0.5 - frame.jitter), 0, 0));
}
