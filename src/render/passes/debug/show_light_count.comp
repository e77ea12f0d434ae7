#version 460
// Colours each pixel by how many lights reach it, with shadows left aside.
#include "render/passes/debug/debug_types.h"
#include "render/lights/light_sample.glsl"
#include "render/lights/view_lights.glsl"

layout(local_size_x = kTileSize, local_size_y = kTileSize) in;
layout(binding = kSlotLocal0, rgba8) uniform writeonly image2D picture;
READS(kSlotCounters, Counters counters);

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(uvec2(pixel), frame.size))) return;
  float depth = depthAt(pixel);
  Receiver receiver = unpackReceiver(pixel, depth, texelFetch(gbufferA, pixel, 0));
  uint count = 0;
  for (uint slot = 0; depth > 0.0 && slot < frame.sunCount + counters.viewLights; ++slot) {
    ViewLight light = viewLightAt(slot);
    count += uint(reaches(slot < frame.sunCount ? sampleSun(light, receiver.position) : sampleLight(light, receiver.position), receiver));
  }
  imageStore(picture, pixel, unpackUnorm4x8(kCountColors[min(findMSB(count) + 1, kCountSteps - 1)]));
}
