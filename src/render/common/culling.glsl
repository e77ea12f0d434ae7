// Tests boxes against the frustum and the depth pyramid.
#ifndef SCONCE_CULLING_GLSL
#define SCONCE_CULLING_GLSL

#include "render/common/depth_pyramid.glsl"

READS(kBindingDepthPyramid, float pyramid[]);

// The values of sconce::Culling.
const uint kCullAll = 0, kCullFrustum = 1, kCullNothing = 2;

bool occluded(vec3 relativeCenter, vec3 halfSize) {
  vec4 center = frame.clipFromRelative * vec4(relativeCenter, 1);
  vec4 x = frame.clipFromRelative[0] * halfSize.x, y = frame.clipFromRelative[1] * halfSize.y;
  vec4 z = frame.clipFromRelative[2] * halfSize.z;
  float nearest = dot(relativeCenter, frame.forward) - dot(halfSize, abs(frame.forward));
  if (nearest <= frame.nearPlane) return false;

  vec2 low = vec2(kHuge), high = vec2(-kHuge);
  [[unroll]] for (int i = 0; i < 8; ++i) {
    vec4 corner = center + ((i & 1) != 0 ? x : -x) + ((i & 2) != 0 ? y : -y) + ((i & 4) != 0 ? z : -z);
    low = min(low, corner.xy / corner.w);
    high = max(high, corner.xy / corner.w);
  }
  vec2 size = vec2(frame.size);
  uvec2 first = uvec2(clamp((low * 0.5 + 0.5) * size - 0.5, vec2(0), size - 1.0));
  uvec2 last = uvec2(clamp((high * 0.5 + 0.5) * size + 0.5, vec2(0), size - 1.0));
  // The level at which the box spans about four cells.
  int level = clamp(findMSB(max(last.x - first.x, last.y - first.y)) - 3, 0, kPyramidLevels - 1);
  first >>= level + 2;
  last >>= level + 2;

  // The margin is for a box that is no thicker than what is in it.
  float depth = frame.depthOffset + frame.depthScale * (frame.orthographic != 0.0 ? nearest : 1.0 / nearest);
  depth *= 1.001;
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
  return inFrustum(center, halfSize) && (culling == kCullFrustum || !occluded(center, halfSize));
}

#endif
