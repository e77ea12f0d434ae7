#version 460
// The share of the background that is covered, as an unlit grey, which anti-aliasing takes like any picture.
#include "render/common/radiance_image.glsl"
#include "render/passes/gbuffer/gbuffer.glsl"
#include "render/passes/post/post_types.h"
#include "render/passes/transparency/summary.glsl"

layout(local_size_x = kTileSize, local_size_y = kTileSize) in;
PUSH(CoverPush);
layout(binding = kBindingTarget, rg32ui) uniform writeonly uimage2D coverage;

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(uvec2(pixel), frame.size))) return;
  float through = depthAt(pixel) > 0.0 ? 0.0 : push.summarised != 0 ? luminance(summaryAt(pixel).through) : 1.0;
  storeRadiance(coverage, pixel, vec4(vec3(1.0 - through), 1));
}
