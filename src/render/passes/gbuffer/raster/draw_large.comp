#version 460
// A workgroup for each region. It picks its own from the phase's large triangles, draws them in registers, and builds
// its part of the depth pyramid.
#include "render/passes/gbuffer/gbuffer.glsl"
#include "render/passes/gbuffer/write_depth_pyramid.glsl"
#include "render/passes/gbuffer/raster/raster_types.h"

layout(local_size_x = 256) in;
PUSH(RasterPush);
READS(kBindingRasterWork, RasterWork work);
WRITES(kBindingVisibility, uvec4 visibilityPairs[]);  // Two pixels each.
READS(kBindingLargeNumbers, uint largeNumbers[]);
READS(kBindingLargeRegions, uvec4 largeRegions[]);

#include "render/passes/gbuffer/raster/screen_triangle.glsl"
#include "render/passes/gbuffer/raster/visibility_layout.glsl"
#define BLOCK_WORDS 8
#include "render/common/block_bits.glsl"

const uint kScanned = 1024;  // At a step.
shared uint picked[256 + kScanned], pickedCount;
shared vec4 triangleEdges[3][256];
shared vec3 trianglePlanes[256];  // From the region's corner.
shared vec2 triangleRanges[256];
shared uint triangleNumbers[256];

uvec2 pixels[16];  // Triangle and depth.

void pickTriangles(uint first, uint count) {
  first += 4 * gl_LocalInvocationIndex;
  if (first >= count) return;
  uvec4 ranges = largeRegions[first / 4];
  uvec2 region = gl_WorkGroupID.xy;
  [[unroll]] for (uint i = 0; i < 4; ++i) {
    uvec4 range = (uvec4(ranges[i]) >> uvec4(0, 8, 16, 24)) & 255u;
    if (first + i < count && all(lessThanEqual(uvec4(range.xy, region), uvec4(region, range.zw)))) {
      picked[atomicAdd(pickedCount, 1)] = first + i;
    }
  }
}

void shareTriangle(uint number, uint slot) {
  ivec2 corner = ivec2(gl_WorkGroupID.xy * kRegionSize);
  ScreenTriangle triangle;
  if (!setUpTriangle(visibleTriangle(number), corner, min(corner + int(kRegionSize), ivec2(frame.size)) - 1, triangle)) return;
  [[unroll]] for (uint i = 0; i < 3; ++i) triangleEdges[i][slot] = triangle.edges[i];
  triangle.plane.z += dot(triangle.plane.xy, vec2(corner - triangle.first));
  trianglePlanes[slot] = triangle.plane;
  triangleNumbers[slot] = number;
  triangleRanges[slot] = triangle.depthRange;
  markBlocks(slot, triangle.first - corner, triangle.last - corner);
}

void fillBlock(uvec2 block) {
  vec2 offset = vec2(block * 4), corner = vec2(gl_WorkGroupID.xy * kRegionSize) + offset + 0.5;
  if (!beginBlock(block)) return;
  do {
    uint slot = nextInBlock(block);
    mat4x3 columns, rows;
    [[unroll]] for (uint i = 0; i < 3; ++i) {
      vec4 edge = triangleEdges[i][slot];
      [[unroll]] for (uint k = 0; k < 4; ++k) {
        columns[k][i] = edgeTermX(edge, corner.x + k);
        rows[k][i] = edgeTermY(edge, corner.y + k);
      }
    }
    if (any(lessThan(max(columns[0], columns[3]), min(rows[0], rows[3])))) continue;
    vec3 plane = trianglePlanes[slot];
    vec2 range = triangleRanges[slot];
    uint number = triangleNumbers[slot];
    [[unroll]] for (uint i = 0; i < 16; ++i) {
      uint depth = depthBits(plane, range, offset + vec2(i % 4, i / 4));
      bool nearer = depth > pixels[i].y || (depth == pixels[i].y && number > pixels[i].x);
      if (nearer && all(greaterThanEqual(columns[i % 4], rows[i / 4]))) pixels[i] = uvec2(number, depth);
    }
  } while (moreInBlock());
}

// Returns whether any was picked.
bool drawTriangles(uvec2 block) {
  uint thread = gl_LocalInvocationIndex, count = min(work.largeCounts[push.phase], largeNumbers.length());
  uint scanned = 0, waiting = 0;
  bool drawn = false;
  while (scanned < count || waiting > 0) {
    if (thread == 0) pickedCount = waiting;
    clearBlockBits();
    barrier();
    while (scanned < count && waiting < 256) {
      pickTriangles(scanned, count);
      scanned += kScanned;
      barrier();
      waiting = pickedCount;
      barrier();
    }
    if (thread < waiting) shareTriangle(largeNumbers[picked[waiting - 1 - thread]], thread);
    barrier();
    fillBlock(block);
    barrier();
    drawn = drawn || waiting > 0;
    waiting -= min(waiting, 256);
  }
  return drawn;
}

void main() {
  if (push.phase > 0 && push.withForward == 0 && clusterWork.phases[push.phase].visible.count == 0) return;
  uvec2 block = compactOrder(gl_LocalInvocationIndex), corner = gl_WorkGroupID.xy * kRegionSize + block * 4;
  [[unroll]] for (uint i = 0; i < 16; i += 2) {
    uvec4 pair = visibilityPairs[visibilityIndex(corner + uvec2(i % 4, i / 4)) / 2];
    pixels[i] = pair.xy;
    pixels[i + 1] = pair.zw;
  }
  bool drawn = drawTriangles(block);
  float depths[16];
  [[unroll]] for (uint i = 0; i < 16; ++i) {
    uvec2 pixel = corner + uvec2(i % 4, i / 4);
    if (drawn && i % 2 == 0) visibilityPairs[visibilityIndex(pixel) / 2] = uvec4(pixels[i], pixels[i | 1]);
    float depth = uintBitsToFloat(pixels[i].y);
    if (push.withForward != 0) depth = max(depth, texelFetch(depthImage, ivec2(min(pixel, frame.size - 1)), 0).x);
    depths[i] = all(lessThan(pixel, frame.size)) ? depth : 1.0;
  }
  storeDepths(block, depths);
}
