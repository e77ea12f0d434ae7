#version 460
// A thread for each of the phase's triangles. It draws a small one, and lists a large one for draw_large.comp.
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#include "render/passes/gbuffer/raster/raster_types.h"

layout(local_size_x = 256) in;
PUSH(RasterPush);
WRITES(kBindingRasterWork, RasterWork work);
WRITES(kBindingVisibility, uint64_t visibility[]);
WRITES(kBindingLargeNumbers, uint largeNumbers[]);
WRITES(kBindingLargeRegions, uint largeRegions[]);  // A byte each: the first in x and y, and the last.

#include "render/passes/gbuffer/raster/screen_triangle.glsl"
#include "render/passes/gbuffer/raster/visibility_layout.glsl"

const int kMaxSmallPixels = 128;  // In its bounds.

// False if the list is full: then the thread draws it after all, which is only slower.
bool listLarge(uint number, ScreenTriangle triangle) {
  uint place = atomicAdd(work.phases[push.phase].largeCount, 1);
  if (place >= largeNumbers.length()) return false;
  uvec4 regions = uvec4(triangle.first, triangle.last) / kRegionSize;
  largeNumbers[place] = number;
  largeRegions[place] = regions.x | (regions.y << 8) | (regions.z << 16) | (regions.w << 24);
  return true;
}

void draw(uint number) {
  ScreenTriangle triangle;
  if (!setUpTriangle(number, ivec2(0), ivec2(frame.size) - 1, triangle)) return;
  ivec2 size = triangle.last - triangle.first + 1;
  if (size.x * size.y > kMaxSmallPixels && listLarge(number, triangle)) return;

  // One loop, so that threads wait for the largest triangle, and not for the widest times the tallest.
  ivec2 pixel = triangle.first;
  do {
    vec2 point = vec2(pixel) + 0.5;
    bool inside = true;
    [[unroll]] for (uint i = 0; i < 3; ++i) {
      inside = inside && edgeTermX(triangle.edges[i], point.x) >= edgeTermY(triangle.edges[i], point.y);
    }
    uint depth = depthBits(triangle.plane, triangle.depthRange, vec2(pixel - triangle.first));
    if (inside && depth != 0) atomicMax(visibility[visibilityIndex(pixel)], pack64(uvec2(number, depth)));
    pixel = pixel.x < triangle.last.x ? ivec2(pixel.x + 1, pixel.y) : ivec2(triangle.first.x, pixel.y + 1);
  } while (pixel.y <= triangle.last.y);
}

void main() {
  uint first = work.phases[push.phase].firstTriangle, count = work.triangleCount - first;
  for (uint i = gl_GlobalInvocationID.x; i < count; i += 256 * gl_NumWorkGroups.x) draw(first + i);
}
