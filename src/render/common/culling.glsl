// Tests boxes against the frustum and the depth pyramid.
#ifndef SCONCE_CULLING_GLSL
#define SCONCE_CULLING_GLSL

#include "render/common/clip_position.glsl"
#include "render/common/depth_pyramid.glsl"

READS(kBindingDepthPyramid, float pyramid[]);

// The values of sconce::Culling.
const uint kCullAll = 0, kCullFrustum = 1, kCullNothing = 2;

// A box on the picture.
struct ScreenBox {
  bool whole;        // All of it is beyond the near plane. Otherwise the other fields are invalid.
  vec2 first, last;  // The pixels whose centres it may cover, if any.
  float nearest;     // Reversed depth.
};

// Given its relative centre and three half axes. With `asLastFrame` the camera is that frame's.
ScreenBox screenBox(bool asLastFrame, vec3 relativeCenter, mat3 axes) {
  const float kMargin = 0.125;  // Pixels, for what the rasterisers snap and widen.
  mat4 clipFromRelative = clipMatrix(asLastFrame);
  vec4 center = clipFromRelative * vec4(relativeCenter, 1);
  vec4 x = clipFromRelative * vec4(axes[0], 0), y = clipFromRelative * vec4(axes[1], 0), z = clipFromRelative * vec4(axes[2], 0);
  vec3 low = vec3(kHuge), high = vec3(-kHuge);
  bool whole = true;
  [[unroll]] for (int i = 0; i < 8; ++i) {
    vec4 corner = center + ((i & 1) != 0 ? x : -x) + ((i & 2) != 0 ? y : -y) + ((i & 4) != 0 ? z : -z);
    whole = whole && corner.z < corner.w && corner.w > 0.0;
    low = min(low, corner.xyz / corner.w);
    high = max(high, corner.xyz / corner.w);
  }
  vec2 size = vec2(frame.size);
  return ScreenBox(whole, ceil((low.xy * 0.5 + 0.5) * size - (0.5 + kMargin)), floor((high.xy * 0.5 + 0.5) * size - (0.5 - kMargin)), high.z);
}

bool fallsBetweenPixels(ScreenBox box) { return box.whole && any(greaterThan(box.first, box.last)); }

bool occluded(ScreenBox box) {
  if (!box.whole) return false;
  vec2 end = vec2(frame.size - 1);
  uvec2 first = uvec2(clamp(min(box.first, box.last), vec2(0), end)), last = uvec2(clamp(max(box.first, box.last), vec2(0), end));
  // The level at which the box spans four to eight cells.
  int level = clamp(findMSB(max(last.x - first.x, last.y - first.y)) - 4, -1, kPyramidLevels - 1);
  first >>= level + 2;
  last >>= level + 2;

  // The margin keeps a flat box from being occluded by its own contents.
  float depth = box.nearest * 1.001;
  uvec2 cell = first;
  do {
    float farthest = 1.0;
    [[unroll]] for (uint i = 0; i < 8; ++i) farthest = min(farthest, pyramid[pyramidIndex(level, min(cell + uvec2(i % 4, i / 4), last))]);
    if (!(farthest > depth)) return false;
    cell = cell.x + 4 <= last.x ? uvec2(cell.x + 4, cell.y) : uvec2(first.x, cell.y + 2);
  } while (cell.y <= last.y);
  return true;
}

// World space.
bool visible(vec3 center, vec3 halfSize, uint culling) {
  if (culling == kCullNothing) return true;
  // Far from the origin a box's centre is rounded by more than its size.
  halfSize += abs(center) * 2e-7;
  center -= frame.eye;
  return inFrustum(center, halfSize) && (culling == kCullFrustum || !occluded(screenBox(false, center, mat3(halfSize.x, 0, 0, 0, halfSize.y, 0, 0, 0, halfSize.z))));
}

#endif
