// Runs an effect's drawForward on its lit fragments. It is a compute shader that is compiled only with an effect.
#define EFFECT_SEES_BEHIND
#include "render/material/effect_host.glsl"
#include "render/passes/transparency/transparency_types.h"

layout(local_size_x = kTileSize * kTileSize) in;
layout(push_constant) uniform Push { uint effect; };
layout(binding = kSlotRadiance) uniform sampler2D radianceImage;
WRITES(kSlotFragments, TransparentFragment fragments[]);
READS(kSlotFragmentHeads, uint heads[]);
WRITES(kSlotTransparencyWork, TransparencyWork transparencyWork);

#include "render/passes/transparency/fragment_lists.glsl"

ivec2 pixel;
float fragmentDepth;

// What is in front of the fragment is never taken for what is behind it.
ivec2 pixelBehind(vec2 shift) {
  ivec2 shifted = clamp(ivec2(vec2(pixel) + 0.5 + shift * frame.size.y), ivec2(0), ivec2(frame.size) - 1);
  return depthAt(shifted) > fragmentDepth ? pixel : shifted;
}

vec3 sceneBehind(vec2 shift) { return texelFetch(radianceImage, pixelBehind(shift), 0).rgb; }

float distanceBehind(vec2 shift) {
  float depth = depthAt(pixelBehind(shift));
  return depth > 0.0 ? distanceAtDepth(depth) : kHuge;
}

void apply(inout TransparentFragment fragment, ShadedFragment layer) {
  fragmentDepth = fragment.depth;
  float distance = distanceAtDepth(fragment.depth), height = frame.size.y;
  vec3 position = relativePosition(vec2(pixel) + 0.5, distance);
  mat3x4 rows = rowsRelativeTo(instances[layer.instance].rows, frame.eye);
  Forward forward = Forward(position + frame.eye, localPoint(rows, position), towardsEye(position), fragment.uv,
                            unpackDirection24(fragment.normal), distance, layer.own, layer.through, layer.shift / height,
                            layer.blur / height, layer.unlit);
  beginEffect(layer.instance, fragment.inHull != 0);
  effect_drawForward(forward);

  vec3 bending = finiteOrZero(vec3(forward.shift, forward.blur)) * height;
  layer = ShadedFragment(finiteOrZero(forward.color), finiteOrZero(forward.through), bending.xy, clamp(bending.z, 0.0, height),
                      layer.spread, forward.unlit, layer.instance);
  packShaded(layer, fragment.first, fragment.second);
  if (layer.blur > 1.0) transparencyWork.transmissionMipGroups[0] = frame.regions.x;
}

void main() {
  uvec2 tile;
  if (!findTile(tile)) return;
  pixel = pixelIn(tile);
  for (uint link = heads[headIndex(pixel)]; link != 0; link = fragments[link - 1].next) {
    if (instances[instanceOf(fragments[link - 1].first)].effect != effect) continue;
    TransparentFragment fragment = fragments[link - 1];
    apply(fragment, unpackShaded(fragment));
    fragments[link - 1] = fragment;
  }
}
