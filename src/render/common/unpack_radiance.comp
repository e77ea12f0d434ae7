#version 460
// Radiance as floats, for a host.
#include "render/common/radiance_image.glsl"

layout(local_size_x = kTileSize, local_size_y = kTileSize) in;
layout(binding = kBindingRadiance) uniform usampler2D radianceImage;
layout(binding = kBindingFloatRadiance, rgba32f) uniform writeonly image2D floats;

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (all(lessThan(pixel, imageSize(floats)))) imageStore(floats, pixel, fetchRadiance(radianceImage, pixel));
}
