// Runs an effect's drawForward on its lit fragments. It is a compute shader that is compiled only with an effect.
#define EFFECT_SEES_BEHIND
#include "render/common/radiance_image.glsl"
#include "render/material/effect_host.glsl"
#include "render/passes/transparency/transparency_types.h"

layout(local_size_x = kTileSize * kTileSize) in;
PUSH(ForwardPush);
layout(binding = kBindingRadiance) uniform usampler2D radianceImage;
WRITES(kBindingFragments, TransparentFragment fragments[]);
READS(kBindingEffectFragments, EffectFragment effectFragments[]);
READS(kBindingFragmentHeads, uint heads[]);
WRITES(kBindingTransparencyWork, TransparencyWork transparencyWork);

#include "render/passes/transparency/fragment_lists.glsl"

ivec2 pixel;
float fragmentDepth;

// What is in front of the fragment is never taken for what is behind it.
ivec2 pixelBehind(vec2 shift) {
  ivec2 shifted = clamp(ivec2(vec2(pixel) + 0.5 + shift * frame.size.y), ivec2(0), ivec2(frame.size) - 1);
  return depthAt(shifted) > fragmentDepth ? pixel : shifted;
}

vec3 sceneBehind(vec2 shift) { return fetchRadiance(radianceImage, pixelBehind(shift)).rgb; }

float distanceBehind(vec2 shift) {
  float depth = depthAt(pixelBehind(shift));
  return depth > 0.0 ? distanceAtDepth(depth) : kHuge;
}

void apply(inout TransparentFragment fragment, ShadedFragment layer, EffectFragment more) {
  fragmentDepth = fragment.depth;
  float height = frame.size.y;
  mat3x4 rows = rowsRelativeTo(instances[layer.instance].rows, frame.eye);
  mat2 uvSlopes = mat2(unpackHalf2x16(more.uvPerX), unpackHalf2x16(more.uvPerY)) / kSlopeScale;
  vec2 depthSlopes = unpackHalf2x16(more.depthSlopes) * (fragment.depth / kSlopeScale);
  beginEffect(layer.instance, unpackTopByte(more.normals[kOwnRun]) != 0.0);

  Forward forward;
  [[unroll]] for (int run = kFirstRun; run <= kOwnRun; ++run) {
    vec2 offset = kRunOffsets[run];
    float distance = distanceAtDepth(fragment.depth + dot(depthSlopes, offset));
    vec3 position = relativePosition(vec2(pixel) + 0.5 + offset, distance);
    forward = Forward(position + frame.eye, localPoint(rows, position), towardsEye(position), more.uv + uvSlopes * offset,
                      unpackDirection24(more.normals[run]), distance, layer.own, layer.through, layer.shift / height,
                      layer.blur / height, layer.unlit);
    beginRun(run);
    effect_drawForward(forward);
  }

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
    if (instances[shadedInstance(fragments[link - 1].first)].effect != push.effect || isMerged(link - 1)) continue;
    TransparentFragment fragment = fragments[link - 1];
    apply(fragment, unpackShaded(fragment), effectFragments[link - 1]);
    fragments[link - 1] = fragment;
  }
}
