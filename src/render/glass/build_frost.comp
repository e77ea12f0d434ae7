#version 460
// Averages the opaque picture over the cells of the depth pyramid, for rough glass. Each cell keeps its nearest depth,
// so that glass can refuse one that holds anything in front of it.
#include "render/geometry/pyramid_layout.glsl"

layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = kSlotDepth) uniform sampler2D depthImage;
layout(binding = kSlotRadiance) uniform sampler2D radianceImage;
WRITES(kSlotLocal1, vec4 frost[]);

shared vec4 cells[16][16];

vec4 joined(vec4 a, vec4 b) { return vec4(a.rgb + b.rgb, max(a.w, b.w)); }

void main() {
  uvec2 local = gl_LocalInvocationID.xy, cell = gl_GlobalInvocationID.xy;
  vec4 mean = vec4(0);
  [[unroll]] for (uint i = 0; i < 16; ++i) {
    ivec2 pixel = ivec2(min(cell * 4 + uvec2(i % 4, i / 4), frame.size - 1));
    mean = joined(mean, vec4(texelFetch(radianceImage, pixel, 0).rgb / 16.0, texelFetch(depthImage, pixel, 0).x));
  }
  frost[pyramidIndex(0, cell)] = cells[local.y][local.x] = mean;

  [[unroll]] for (int level = 1; level < kPyramidLevels; ++level) {
    barrier();
    uint reach = 1u << (level - 1);
    if (((local.x | local.y) & (2 * reach - 1)) != 0) continue;
    mean = joined(joined(mean, cells[local.y][local.x + reach]), joined(cells[local.y + reach][local.x], cells[local.y + reach][local.x + reach]));
    mean.rgb *= 0.25;
    frost[pyramidIndex(level, cell >> level)] = cells[local.y][local.x] = mean;
  }
}
