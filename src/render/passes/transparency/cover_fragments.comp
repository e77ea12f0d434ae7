#version 460
// Adds what the shaded fragments hide to the coverage of the background.
#include "render/passes/transparency/transparency_types.h"

layout(local_size_x = kTileSize * kTileSize) in;
layout(binding = kBindingComposed, rgba32f) uniform image2D coverage;
READS(kBindingFragments, TransparentFragment fragments[]);
READS(kBindingFragmentHeads, uint heads[]);
READS(kBindingTransparencyWork, TransparencyWork transparencyWork);

#include "render/passes/transparency/fragment_lists.glsl"

void main() {
  uvec2 tile;
  if (!findTile(tile)) return;
  ivec2 pixel = pixelIn(tile);
  uint link = heads[headIndex(pixel)];
  if (link == 0) return;
  vec3 through = 1.0 - imageLoad(coverage, pixel).rgb;
  for (; link != 0; link = fragments[link - 1].next) through *= unpackShaded(fragments[link - 1]).through;
  imageStore(coverage, pixel, vec4(vec3(1.0 - luminance(through)), 1));
}
