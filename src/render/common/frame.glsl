// The camera. A "distance" is measured along the view's axis.
#ifndef SCONCE_FRAME_GLSL
#define SCONCE_FRAME_GLSL

#include "render/common/math.glsl"
#include "render/common/frame_types.h"

layout(std140, binding = kBindingFrame) uniform FrameBlock { FrameData frame; };

// How much wider the view is at a distance than at 1.
float spreadAt(float distance) { return frame.orthographic != 0.0 ? 1.0 : distance; }

// Metres that a pixel spans at a distance.
float pixelFootprint(float distance) {
  precise float footprint = frame.pixelSize * spreadAt(distance);
  return footprint;
}

// These are precise so that the passes that ask for a shadow page and that read it agree on which.
float distanceAtDepth(float depth) {
  precise float linear = depth - frame.depthOffset;
  precise float distance = frame.orthographic != 0.0 ? linear / frame.depthScale : frame.depthScale / linear;
  return distance;
}

// `point` is in pixels from the top left corner.
vec3 sideOf(vec2 point) {
  precise vec3 side = frame.sideAtCorner + point.x * frame.sidePerX + point.y * frame.sidePerY;
  return side;
}

vec3 relativePosition(vec2 point, float distance) {
  precise vec3 position = sideOf(point) * spreadAt(distance) + frame.forward * distance;
  return position;
}

vec3 towardsEye(vec3 position) { return frame.orthographic != 0.0 ? -frame.forward : -normalize(position); }

// From a point without jitter, in pixels, to the same point among the previous frame's pixels.
vec2 atPreviousSize(vec2 point) { return frame.size == frame.previousSize ? point : point * vec2(frame.previousSize) / vec2(frame.size); }

// The pixel that was drawn for one of the finished picture.
ivec2 drawnPixel(ivec2 pixel) { return pixel.x < 0 || pixel.y < 0 ? pixel : ivec2((2 * uvec2(pixel) + 1) * frame.size / (2 * frame.pictureSize)); }

// A shader that FrameContext::dispatchInSlices runs begins by returning if this holds.
#define inOtherSlice() (((gl_WorkGroupID.x + 5 * gl_WorkGroupID.y) & frame.sliceMask) != frame.slice)

bool inForeground(vec3 position) { return dot(position, position) < square(frame.foregroundReach); }

bool inFrustum(vec3 relativeCenter, vec3 halfSize) {
  float worst = 0.0;
  [[unroll]] for (int i = 0; i < 6; ++i) {
    vec4 plane = frame.planes[i];
    worst = min(worst, dot(plane.xyz, relativeCenter) + plane.w + dot(abs(plane.xyz), halfSize));
  }
  return worst >= 0.0;
}

#endif
