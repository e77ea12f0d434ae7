#version 460
// Motion vectors for the host. Sconce's own passes work them out as they go.
#include "render/passes/gbuffer/gbuffer.glsl"
#include "render/passes/post/post_types.h"

layout(local_size_x = kTileSize, local_size_y = kTileSize) in;
layout(binding = kBindingTarget, rg32f) uniform writeonly image2D motion;

void main() {
  if (any(greaterThanEqual(gl_GlobalInvocationID.xy, frame.pictureSize))) return;
  ivec2 pixel = drawnPixel(ivec2(gl_GlobalInvocationID.xy));
  vec2 back = previousPoint(pixel, depthAt(pixel)) - (vec2(pixel) + 0.5 - frame.jitter);
  imageStore(motion, ivec2(gl_GlobalInvocationID.xy), vec4(back * vec2(frame.pictureSize) / vec2(frame.size), 0, 0));
}
