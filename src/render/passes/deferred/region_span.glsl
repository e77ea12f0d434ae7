// A workgroup of 16 x 16 measures a region of the picture, each thread a block of 4 x 4 pixels.
#include "render/passes/gbuffer/gbuffer.glsl"
#include "render/shading/span_light.glsl"

layout(local_size_x = 16, local_size_y = 16) in;

// `shown` is one of the block's pixels that shows a surface, or negative.
DepthSpan measureRegion(out ivec2 shown) {
  float nearest = 0.0, farthest = 2.0;  // As depths.
  shown = ivec2(-1);
  [[unroll]] for (uint i = 0; i < 16; ++i) {
    ivec2 pixel = ivec2(min(gl_GlobalInvocationID.xy * 4 + uvec2(i % 4, i / 4), frame.size - 1));
    float depth = texelFetch(depthImage, pixel, 0).x;
    nearest = max(nearest, depth);
    farthest = min(farthest, depth > 0.0 ? depth : 2.0);
    if (depth > 0.0) shown = pixel;
  }
  bool empty = nearest == 0.0;
  return measureSpan(empty ? 1.0 : distanceAtDepth(nearest), empty ? 0.0 : distanceAtDepth(farthest));
}

vec2 regionMiddle() { return (vec2(gl_WorkGroupID.xy) + 0.5) * kRegionSize; }
