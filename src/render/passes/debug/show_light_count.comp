#version 460
// Colours each pixel by how many lights reach it, with shadows left aside.
#include "render/passes/debug/debug_types.h"
#include "render/lights/lights_by_place.glsl"
#include "render/lights/view_lights.glsl"
#include "render/passes/gbuffer/gbuffer.glsl"
#include "render/shading/point_and_light.glsl"

layout(local_size_x = kTileSize, local_size_y = kTileSize) in;
layout(binding = kBindingDebugPicture, rgba8) uniform writeonly image2D picture;

uint countLights(ShadingPoint point) {
  uint count = 0;
  for (uint slot = 0; slot < frame.sunCount; ++slot) count += uint(reaches(viewLightAt(slot), sampleAt(viewLightAt(slot), point, true), point));
  LightWalk walk = lightsAt(point.position);
  for (uint index = nextLight(walk); index != kNone; index = nextLight(walk)) {
    count += uint(reaches(sceneLight(index), sampleAt(sceneLight(index), point, false), point));
  }
  return count;
}

void main() {
  if (any(greaterThanEqual(gl_GlobalInvocationID.xy, frame.pictureSize))) return;
  ivec2 pixel = drawnPixel(ivec2(gl_GlobalInvocationID.xy));
  float depth = depthAt(pixel);
  uint count = depth > 0.0 ? countLights(shadingPointOf(receiverAt(pixel, depth))) : 0;
  imageStore(picture, ivec2(gl_GlobalInvocationID.xy), unpackUnorm4x8(kCountColors[min(findMSB(count) + 1, kCountSteps - 1)]));
}
