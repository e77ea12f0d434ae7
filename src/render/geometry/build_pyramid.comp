#version 460
#include "render/geometry/pyramid_layout.glsl"

layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = kSlotDepth) uniform sampler2D depthImage;
WRITES(kSlotPyramid, float pyramid[]);

shared float cells[16][16];

void main() {
  uvec2 local = gl_LocalInvocationID.xy, cell = gl_GlobalInvocationID.xy;
  float farthest = 1.0;
  [[unroll]] for (uint i = 0; i < 16; ++i) {
    uvec2 pixel = min(cell * 4 + uvec2(i % 4, i / 4), frame.size - 1);
    farthest = min(farthest, texelFetch(depthImage, ivec2(pixel), 0).x);
  }
  pyramid[pyramidIndex(0, cell)] = farthest;
  cells[local.y][local.x] = farthest;

  [[unroll]] for (int level = 1; level < kPyramidLevels; ++level) {
    barrier();
    uint reach = 1u << (level - 1);
    if (((local.x | local.y) & (2 * reach - 1)) != 0) continue;
    farthest = min(min(farthest, cells[local.y][local.x + reach]),
                   min(cells[local.y + reach][local.x], cells[local.y + reach][local.x + reach]));
    cells[local.y][local.x] = farthest;
    pyramid[pyramidIndex(level, cell >> level)] = farthest;
  }
}
