#version 460
// Takes back the radiance that a host has changed.
#include "render/common/radiance_image.glsl"

layout(local_size_x = kTileSize, local_size_y = kTileSize) in;
layout(binding = kBindingFloatRadiance) uniform sampler2D floats;
layout(binding = kBindingRadiance, rg32ui) uniform writeonly uimage2D radianceImage;

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (all(lessThan(pixel, textureSize(floats, 0)))) storeRadiance(radianceImage, pixel, texelFetch(floats, pixel, 0));
}
