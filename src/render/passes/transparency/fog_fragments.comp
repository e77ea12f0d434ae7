#version 460
// Fogs each shaded fragment by its own distance. The background is fogged already, so a fragment adds back the
// in-scattered light in front of it that its opacity removes. Behind the nearest, the fog's light is spread evenly by
// opacity.
#include "render/passes/fog/lit_fog.glsl"
#include "render/passes/transparency/transparency_types.h"

layout(local_size_x = kTileSize * kTileSize) in;
PUSH(FogPush);
WRITES(kBindingFragments, TransparentFragment fragments[]);
READS(kBindingFragmentHeads, uint heads[]);
READS(kBindingTransparencyWork, TransparencyWork transparencyWork);

#include "render/passes/transparency/fragment_lists.glsl"

void main() {
  uvec2 tile;
  if (!findTile(tile)) return;
  ivec2 pixel = pixelIn(tile);
  uint link = heads[headIndex(pixel)];
  if (link == 0) return;
  FogRay ray = fogRayThrough(vec2(pixel) + 0.5);
  vec4 front = fogBefore(pixel, fragments[link - 1].depth, kFogLayerOfGlass, push.shift), back = fogBefore(pixel, depthAt(pixel), kFogLayerOfSurfaces, push.shift);
  do {
    TransparentFragment fragment = fragments[link - 1];
    ShadedFragment layer = unpackShaded(fragment);
    float depth = opticalDepths(ray, lengthToDepth(ray, fragment.depth)).w;
    float share = saturate((opacityOf(depth) - opacityOf(front.w)) / max(opacityOf(back.w) - opacityOf(front.w), 1e-6));
    if (layer.unlit == 0.0) layer.own = layer.own * exp(-depth) + (1.0 - layer.through) * mix(front.rgb, back.rgb, share);
    packShaded(layer, fragment.first, fragment.second);
    fragments[link - 1] = fragment;
    link = fragment.next;
  } while (link != 0);
}
