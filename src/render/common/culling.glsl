// Tests boxes against the frustum and the depth pyramid.
#ifndef SCONCE_CULLING_GLSL
#define SCONCE_CULLING_GLSL

#include "render/common/clip_position.glsl"
#include "render/common/depth_pyramid.glsl"

READS(kBindingDepthPyramid, float pyramid[]);

// The values of sconce::Culling.
const uint kCullAll = 0, kCullFrustum = 1, kCullNothing = 2;

// Whether the pyramid hides a box, given its relative centre and three half axes. With `asLastFrame` the camera is that
// frame's, for a pyramid that still is.
bool occluded(bool asLastFrame, vec3 relativeCenter, mat3 axes) {
  mat4 clipFromRelative = clipMatrix(asLastFrame);
  vec4 center = clipFromRelative * vec4(relativeCenter, 1);
  vec4 x = clipFromRelative * vec4(axes[0], 0), y = clipFromRelative * vec4(axes[1], 0), z = clipFromRelative * vec4(axes[2], 0);
  vec3 low = vec3(kHuge), high = vec3(-kHuge);
  bool beyondNearPlane = true;
  [[unroll]] for (int i = 0; i < 8; ++i) {
    vec4 corner = center + ((i & 1) != 0 ? x : -x) + ((i & 2) != 0 ? y : -y) + ((i & 4) != 0 ? z : -z);
    beyondNearPlane = beyondNearPlane && corner.z < corner.w && corner.w > 0.0;
    low = min(low, corner.xyz / corner.w);
    high = max(high, corner.xyz / corner.w);
  }
  if (!beyondNearPlane) return false;
  vec2 size = vec2(frame.size);
  uvec2 first = uvec2(clamp((low.xy * 0.5 + 0.5) * size - 0.5, vec2(0), size - 1.0));
  uvec2 last = uvec2(clamp((high.xy * 0.5 + 0.5) * size + 0.5, vec2(0), size - 1.0));
  // The level at which the box spans about four cells.
  int level = clamp(findMSB(max(last.x - first.x, last.y - first.y)) - 3, 0, kPyramidLevels - 1);
  first >>= level + 2;
  last >>= level + 2;

  // The margin is for a box that is no thicker than what is in it.
  float depth = high.z * 1.001;
  for (uvec2 cell = first; cell.y <= last.y;) {
    if (pyramid[pyramidIndex(level, cell)] <= depth) return false;
    cell = cell.x < last.x ? uvec2(cell.x + 1, cell.y) : uvec2(first.x, cell.y + 1);
  }
  return true;
}

// World space.
bool visible(vec3 center, vec3 halfSize, uint culling) {
  if (culling == kCullNothing) return true;
  // Far from the origin a box's centre is rounded by more than its size.
  halfSize += abs(center) * 2e-7;
  center -= frame.eye;
  return inFrustum(center, halfSize) && (culling == kCullFrustum || !occluded(false, center, mat3(halfSize.x, 0, 0, 0, halfSize.y, 0, 0, 0, halfSize.z)));
}

#endif
