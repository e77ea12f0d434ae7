#version 460
// Replaces the picture by one channel of the G-buffer.
#include "render/passes/debug/debug_types.h"
#include "render/passes/gbuffer/gbuffer.glsl"

layout(local_size_x = kTileSize, local_size_y = kTileSize) in;
PUSH(DebugPush);
layout(binding = kBindingDebugPicture, rgba8) uniform writeonly image2D picture;

vec3 displayed(vec3 color) {
  return mix(color * 12.92, 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, greaterThan(color, vec3(0.0031308)));
}

vec3 channelAt(ivec2 pixel, float depth) {
  Receiver receiver = receiverAt(pixel, depth);
  SurfacePoint surface = surfaceAt(pixel);
  switch (push.choice) {
    case kShowBaseColor: return displayed(surface.color);
    case kShowNormal: return receiver.normal * 0.5 + 0.5;
    case kShowFaceNormal: return receiver.faceNormal * 0.5 + 0.5;
    case kShowMetallic: return vec3(surface.metallic);
    case kShowRoughness: return vec3(surface.roughness);
    case kShowOcclusion: return vec3(surface.occlusion);
    case kShowEmissive: return displayed(surface.emissive / max(largest(surface.emissive), 1.0));
    case kShowDepth: return vec3(kMidGreyDistance / (kMidGreyDistance + receiver.distance));
  }
  return vec3(0.5 + (vec2(pixel) + 0.5 - frame.jitter - previousPoint(pixel, depth)) / 32.0, 0.5);
}

void main() {
  if (any(greaterThanEqual(gl_GlobalInvocationID.xy, frame.pictureSize))) return;
  ivec2 pixel = drawnPixel(ivec2(gl_GlobalInvocationID.xy));
  float depth = depthAt(pixel);
  imageStore(picture, ivec2(gl_GlobalInvocationID.xy), vec4(depth > 0.0 ? channelAt(pixel, depth) : vec3(0), 1));
}
