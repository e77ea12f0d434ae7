#version 460
// samples textures
// Replaces the picture by the depth that rays find, to be compared with the G-buffer's.
#include "render/passes/debug/debug_types.h"
#include "render/tracing/trace.glsl"

layout(local_size_x = kTileSize * kTileSize) in;
layout(binding = kBindingDebugPicture, rgba8) uniform writeonly image2D picture;

void main() {
  uvec2 pixel = gl_WorkGroupID.xy * kTileSize + compactOrder(gl_LocalInvocationIndex);
  if (any(greaterThanEqual(pixel, frame.pictureSize))) return;
  vec3 origin = relativePosition(vec2(drawnPixel(ivec2(pixel))) + 0.5, frame.nearPlane), direction = -towardsEye(origin);
  TracedHit hit = traceRay(TracedRay(origin, kHuge, direction, 0.0), kHitOpaque);
  float distance = frame.nearPlane + hit.distance * dot(direction, frame.forward);
  imageStore(picture, ivec2(pixel), vec4(vec3(kMidGreyDistance / (kMidGreyDistance + distance)), 1));
}
