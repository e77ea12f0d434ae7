#version 460
#include "render/passes/gbuffer/gbuffer.glsl"
#include "render/passes/gbuffer/write_depth_pyramid.glsl"

layout(local_size_x = 16, local_size_y = 16) in;

void main() {
  float depths[16];
  [[unroll]] for (uint i = 0; i < 16; ++i) {
    uvec2 pixel = min(gl_GlobalInvocationID.xy * 4 + uvec2(i % 4, i / 4), frame.size - 1);
    depths[i] = texelFetch(depthImage, ivec2(pixel), 0).x;
  }
  storeDepths(gl_LocalInvocationID.xy, depths);
}
