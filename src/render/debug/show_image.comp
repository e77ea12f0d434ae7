#version 460
// Fits an image into the picture, from its top left corner.
#include "render/debug/debug_types.h"

layout(local_size_x = kTileSize, local_size_y = kTileSize) in;
layout(binding = kSlotLocal0, rgba8) uniform writeonly image2D picture;
layout(binding = kSlotLocal1) uniform sampler2D image;

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(picture);
  if (any(greaterThanEqual(pixel, size))) return;
  vec2 source = vec2(textureSize(image, 0)), shrink = source / vec2(size);
  vec2 uv = (vec2(pixel) + 0.5) * max(shrink.x, shrink.y) / source;
  imageStore(picture, pixel, max(uv.x, uv.y) < 1.0 ? textureLod(image, uv, 0) : vec4(0.1, 0.1, 0.1, 1));
}
