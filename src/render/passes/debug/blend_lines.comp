#version 460
// Moves the canvas onto the picture, and leaves it empty.
#include "render/passes/debug/debug_types.h"

layout(local_size_x = kTileSize, local_size_y = kTileSize) in;
layout(binding = kBindingDebugPicture, rgba8) uniform image2D picture;
WRITES(kBindingLineCanvas, uvec2 canvas[]);

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = imageSize(picture);
  if (any(greaterThanEqual(pixel, size))) return;
  uvec2 layers = canvas[pixel.y * size.x + pixel.x];
  if (layers == uvec2(0)) return;
  canvas[pixel.y * size.x + pixel.x] = uvec2(0);
  vec4 tested = unpackUnorm4x8(layers.x), onTop = unpackUnorm4x8(layers.y);
  vec4 color = mix(mix(imageLoad(picture, pixel), vec4(tested.rgb, 1), tested.a), vec4(onTop.rgb, 1), onTop.a);
  imageStore(picture, pixel, round(color * 255.0) / 255.0);
}
