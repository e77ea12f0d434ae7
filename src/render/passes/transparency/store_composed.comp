#version 460
// Puts the composed pixels into the picture, which until now their neighbours were reading.
#include "render/passes/transparency/transparency_types.h"

layout(local_size_x = kTileSize * kTileSize) in;
layout(binding = kBindingComposed) uniform sampler2D composed;
layout(binding = kBindingRadiance, rgba32f) uniform writeonly image2D radianceImage;
READS(kBindingFragmentHeads, uint heads[]);
READS(kBindingTransparencyWork, TransparencyWork transparencyWork);

#include "render/passes/transparency/fragment_lists.glsl"

void main() {
  uvec2 tile;
  if (!findTile(tile)) return;
  ivec2 pixel = pixelIn(tile);
  if (heads[headIndex(pixel)] != 0) imageStore(radianceImage, pixel, texelFetch(composed, pixel, 0));
}
