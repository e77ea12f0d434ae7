#version 460
// samples textures
// Replaces the radiance by the light of the cell at each pixel, in a hue of its own. It is black where there is none.
#include "render/common/radiance_image.glsl"
#include "render/gi/find_cell.glsl"
#include "render/passes/gbuffer/gbuffer.glsl"

layout(local_size_x = kTileSize, local_size_y = kTileSize) in;
layout(binding = kBindingRadiance, rg32ui) uniform writeonly uimage2D radianceImage;

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  float depth = depthAt(pixel);
  if (depth == 0.0) return;
  Receiver receiver = receiverAt(pixel, depth);
  uint slot = findCell(seenSurface(receiver.position, receiver.normal, receiver.faceNormal, airBefore(pixel, receiver, receiver.instance)), 0).slot;
  vec3 radiance = vec3(0);
  if (slot != kNone) {
    float lux = luminance(lightOfCell(kPlaneDirect, slot).rgb + lightOfCell(kPlaneIndirect, slot).rgb);
    radiance = lux / kPi * (0.3 + unpackUnorm4x8(cellAt(slot).key).gba);
  }
  storeRadiance(radianceImage, pixel, vec4(radiance, 0));
}
