// What one page sees, border included.
#include "render/shadows/page_space.glsl"
#include "render/gpu_scene/scene_types.h"

struct PageView {
  vec3 origin;  // World space; the rest is relative to it.
  // `vec4(point, 1) * projection` is (x w, y w, w, reversed depth w), with x and y in texels from the page's corner.
  mat4 projection;
  float size;       // Texels.
  float texelSize;  // Metres, at a depth of 1 unless the light is directional.
  float range;
  float depth;  // Metres along a cube face's axis, beyond which it sees nothing.
  bool sun;
};

// `packedFace` chooses among the six faces of a packed page.
PageView viewOf(GpuLight light, PageAddress address, float depth, int packedFace) {
  PageView view;
  view.depth = depth;
  view.origin = light.position;
  view.sun = (light.flags & kLightDirectional) != 0;
  bool packed = !view.sun && address.face == kPackedFace;
  view.size = packed ? kPackedTexels : kPageTexels;
  vec2 corner = vec2(address.cell * kPagePayload - kPageBorder);
  if (view.sun) {
    mat3 axes = sunBasis(light.direction) * powerOfTwo(address.level);
    view.projection = mat4(vec4(axes[0], -corner.x), vec4(axes[1], -corner.y), vec4(0, 0, 0, 1),
                           vec4(axes[2] * -kSunStepsPerTexel, sunDepth(0.0, address.face)));
    view.texelSize = powerOfTwo(-address.level);
    view.range = 1e18;
    return view;
  }
  int face = packed ? packedFace : address.face;
  mat3 axes = transpose(mat3(toFace(vec3(1, 0, 0), face), toFace(vec3(0, 1, 0), face), toFace(vec3(0, 0, 1), face)));
  float middle = 0.5 * (packed ? kPackedTexels - 2 * kPageBorder : kPagePayload << address.level);
  view.projection = mat4(vec4(axes[0] * middle + axes[2] * (middle - corner.x), 0),
                         vec4(axes[1] * middle + axes[2] * (middle - corner.y), 0), vec4(axes[2], 0),
                         vec4(0, 0, 0, cubeDepthScale(light.shadowRange)));
  view.texelSize = 1.0 / middle;
  view.range = light.shadowRange;
  return view;
}

float farthestAlong(vec4 plane, vec3 center, vec3 halfSize) {
  return dot(plane.xyz, center) + plane.w + dot(abs(plane.xyz), halfSize);
}

bool withinRange(PageView view, vec3 center, vec3 halfSize) {
  vec3 gap = max(abs(center) - halfSize, 0.0);
  return dot(gap, gap) <= square(view.range);
}

// The box is relative to the view's origin. `low` and `high` are the corners of a part of the page, in texels.
bool seesWithin(PageView view, vec2 low, vec2 high, vec3 center, vec3 halfSize) {
  mat4 p = view.projection;
  return min(min(farthestAlong(p[0] - low.x * p[2], center, halfSize), farthestAlong(high.x * p[2] - p[0], center, halfSize)),
             min(farthestAlong(p[1] - low.y * p[2], center, halfSize), farthestAlong(high.y * p[2] - p[1], center, halfSize))) >= 0.0;
}

// Metres along a cube face's axis.
float nearestDepthOf(PageView view, vec3 center, vec3 halfSize) { return -farthestAlong(-view.projection[2], center, halfSize); }

bool sees(PageView view, vec3 center, vec3 halfSize) {
  return seesWithin(view, vec2(0), vec2(view.size), center, halfSize) && withinRange(view, center, halfSize) &&
         farthestAlong(view.sun ? view.projection[3] : view.projection[2], center, halfSize) >= 0.0 &&
         nearestDepthOf(view, center, halfSize) <= view.depth;
}

bool seesWorldBox(PageView view, vec3 center, vec3 halfSize) {
  return sees(view, center - view.origin, halfSize + abs(center) * 2e-7);
}
