#version 460
// The share of the background that opaque surfaces cover, as an unlit grey, which anti-aliasing takes like any picture.
#include "render/passes/gbuffer/gbuffer.glsl"
#include "render/passes/post/post_types.h"

layout(local_size_x = kTileSize, local_size_y = kTileSize) in;
layout(binding = kBindingTarget, rgba32f) uniform writeonly image2D coverage;

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (all(lessThan(uvec2(pixel), frame.size))) imageStore(coverage, pixel, vec4(vec3(depthAt(pixel) > 0.0), 1));
}
