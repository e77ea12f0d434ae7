#version 460
// The transmission mip chain: averages the opaque picture over the cells of the depth pyramid, for rough glass. Each
// cell keeps its nearest depth, so that glass can reject a cell that holds anything in front of it.
#include "render/common/depth_pyramid.glsl"
#include "render/common/radiance_image.glsl"
#include "render/passes/gbuffer/gbuffer.glsl"
#include "render/passes/transparency/transparency_types.h"

layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = kBindingRadiance) uniform usampler2D radianceImage;
WRITES(kBindingTransmissionMips, vec4 pyramid[]);

vec4 joined(vec4 a, vec4 b) { return vec4(a.rgb + b.rgb, max(a.w, b.w)); }

#define CELL vec4
vec4 joinCells(vec4 a, vec4 b, vec4 c, vec4 d) { return joined(joined(a, b), joined(c, d)) * vec4(vec3(0.25), 1); }
#include "render/common/store_pyramid.glsl"

void main() {
  vec4 mean = vec4(0);
  [[unroll]] for (uint i = 0; i < 16; ++i) {
    ivec2 pixel = ivec2(min(gl_GlobalInvocationID.xy * 4 + uvec2(i % 4, i / 4), frame.size - 1));
    mean = joined(mean, vec4(fetchRadiance(radianceImage, pixel).rgb / 16.0, texelFetch(depthImage, pixel, 0).x));
  }
  storePyramid(gl_LocalInvocationID.xy, mean);
}
