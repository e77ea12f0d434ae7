#version 460
// Puts the composed pixels into the picture, which until now their neighbours were reading, and sums their layers up.
#define WRITES_SUMMARIES
#include "render/common/radiance_image.glsl"
#include "render/passes/transparency/summary.glsl"

layout(local_size_x = kTileSize * kTileSize) in;
layout(binding = kBindingRadiance, rg32ui) uniform restrict uimage2D radianceImage;
READS(kBindingComposed, vec4 composed[]);
READS(kBindingFragments, TransparentFragment fragments[]);
READS(kBindingFragmentMotions, uint fragmentMotions[]);
READS(kBindingFragmentHeads, uint heads[]);
READS(kBindingTransparencyWork, TransparencyWork transparencyWork);

#include "render/passes/transparency/fragment_lists.glsl"

// The summary so far is of the particles behind the last fragment, which `behind` includes.
void summarise(ivec2 pixel, uint link, float behind) {
  Summary summary = summaryAt(pixel);
  if (summary.through == vec3(1) && summary.distances == vec2(0)) summary.distances = vec2(kHuge, -kHuge);
  vec3 through = vec3(1);
  float own = 0.0, strongest = -1.0;
  do {
    ShadedFragment layer = unpackShaded(fragments[link - 1]);
    float added = luminance(through * layer.own), strength = added + luminance(through * (1.0 - layer.through)) * behind;
    float distance = distanceAtDepth(fragments[link - 1].depth);
    if (strength > strongest) {
      strongest = strength;
      summary.instance = layer.instance;
      summary.motion = unpackHalf2x16(fragmentMotions[link - 1]);
    }
    summary.distances = vec2(min(summary.distances.x, distance), max(summary.distances.y, distance));
    own += added;
    through *= layer.through;
    link = fragments[link - 1].next;
  } while (link != 0);
  behind *= luminance(through);
  summary.ownShare = (own + summary.ownShare * behind) / max(own + behind, 1e-30);
  summary.through *= through;
  setSummary(pixel, summary);
}

void main() {
  uvec2 tile;
  if (!findTile(tile)) return;
  ivec2 pixel = pixelIn(tile);
  uint link = heads[headIndex(pixel)];
  if (link == 0) return;
  summarise(pixel, link, luminance(loadRadiance(radianceImage, pixel).rgb));
  storeRadiance(radianceImage, pixel, composed[placeOfTile() * kTileSize * kTileSize + gl_LocalInvocationIndex]);
}
