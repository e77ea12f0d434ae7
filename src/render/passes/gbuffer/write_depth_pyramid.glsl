// Writing the depth pyramid.
#include "render/common/depth_pyramid.glsl"

WRITES(kBindingDepthPyramid, float pyramid[]);

#define CELL float
float joinCells(float a, float b, float c, float d) { return min(min(a, b), min(c, d)); }
#include "render/common/store_pyramid.glsl"

// Every thread calls it, with the depths of its 4 x 4 pixels in rows.
void storeDepths(uvec2 local, float depths[16]) {
  vec4 quarters;
  [[unroll]] for (uint i = 0; i < 4; ++i) {
    uint first = i / 2 * 8 + i % 2 * 2;
    quarters[i] = joinCells(depths[first], depths[first + 1], depths[first + 4], depths[first + 5]);
    pyramid[pyramidIndex(-1, 2 * (gl_WorkGroupID.xy * 16 + local) + uvec2(i % 2, i / 2))] = quarters[i];
  }
  storePyramid(local, joinCells(quarters.x, quarters.y, quarters.z, quarters.w));
}
