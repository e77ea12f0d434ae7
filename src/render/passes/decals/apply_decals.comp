#version 460
// samples textures
// A workgroup for each tile: lays its decals, from the bottom up, on each pixel's opaque surface and its fragments.
#include "render/common/tile_masks.glsl"
#include "render/passes/decals/decal_types.h"
#include "render/passes/decals/project_decal.glsl"
#include "render/passes/transparency/shaded_fragment.glsl"

layout(local_size_x = kTileSize * kTileSize) in;
PUSH(DecalPush);
READS(kBindingDecals, GpuDecal decals[]);
READS(kBindingDecalOrder, uint order[]);
WRITES(kBindingFragments, TransparentFragment fragments[]);
READS(kBindingFragmentHeads, uint heads[]);
READS(kBindingTransparencyWork, TransparencyWork transparencyWork);
layout(binding = kBindingDecalledA, rgba32ui) uniform restrict uimage2D targetA;
layout(binding = kBindingDecalledB, rg32ui) uniform restrict uimage2D targetB;

ivec2 pixel;
float opaqueDepth;
uint head;

// A `link` of 0 stands for the opaque surface.
void mark(GpuDecal decal, uint link, float depth) {
  uvec4 a = link == 0 ? imageLoad(targetA, pixel) : fragments[link - 1].first;
  uvec2 b = link == 0 ? imageLoad(targetB, pixel).xy : fragments[link - 1].second;
  if (link != 0 && (link <= transparencyWork.mergedEnd || (materials[instances[instanceOf(a)].material].flags & kMaterialAdditive) != 0)) return;
  float alpha = link == 0 ? 1.0 : max(unpackUnorm2x16(b.y).x, 1e-4);
  float tint = link == 0 ? 0.0 : luminance(unpackSurface(a, b.x).color);
  float cover = applyDecal(decal, unpackReceiver(pixel, depth, a), alpha, a, b.x);
  if (cover < 0.0) return;
  if (link == 0) {
    imageStore(targetA, pixel, a);
    imageStore(targetB, pixel, uvec4(b, 0, 0));
  } else {
    // A fragment has one colour for both tint and reflection, so its transmission is scaled to pass only the glass's
    // part of it.
    float clear = saturate((1.0 - cover) * tint / max(luminance(unpackSurface(a, b.x).color), 1e-6));
    fragments[link - 1].first = a;
    fragments[link - 1].second = uvec2(b.x, packUnorm2x16(vec2(mix(alpha, 1.0, cover), 0)) | packUnorm4x8(unpackUnorm4x8(b.y) * vec4(0, 0, clear, 1)));
  }
}

void visitThing(uint rank) {
  uint index = order[rank], link = 0;
  do {
    float depth = link == 0 ? opaqueDepth : fragments[link - 1].depth;
    if (depth > 0.0 && largest(abs(inBoxOf(decals[index], relativePosition(vec2(pixel) + 0.5, distanceAtDepth(depth))))) < 1.0) mark(decals[index], link, depth);
    link = link == 0 ? head : fragments[link - 1].next;
  } while (link != 0);
}

void main() {
  pixel = ivec2(gl_WorkGroupID.xy * kTileSize + compactOrder(gl_LocalInvocationIndex));
  opaqueDepth = depthAt(pixel);
  head = push.hasFragments != 0 ? heads[headIndex(pixel)] : 0;
  visitTile(gl_WorkGroupID.xy, push.maskWords, push.count);
}
