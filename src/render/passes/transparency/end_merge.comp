#version 460
// Makes a matt fragment of each pixel's sums, at the nearest of the merged layers, and lists it. Its composed texel
// gets what it lets through, and the share of the pixel that its lit colour covers. Its alpha is its unlit share.
#include "render/geometry/vertex_terms.glsl"
#include "render/passes/transparency/transparency_types.h"

layout(local_size_x = kTileSize * kTileSize) in;
WRITES(kBindingFragmentHeads, uint heads[]);
WRITES(kBindingFragmentMotions, uint fragmentMotions[]);
WRITES(kBindingCounters, Counters counters);
READS(kBindingTransparencyWork, TransparencyWork transparencyWork);

#include "render/passes/transparency/fragment_lists.glsl"
#include "render/passes/transparency/merging.glsl"

void main() {
  if (gl_GlobalInvocationID.xy == uvec2(0)) counters.mergedFragments = counters.transparentFragments - (transparencyWork.nextFragment - transparencyWork.mergedEnd);
  uvec2 tile;
  if (!findTile(tile)) return;
  ivec2 pixel = pixelIn(tile);
  uint merged = mergedFragmentOf(placeOfTile(), pixel);
  TransparentFragment sums = fragments[merged];
  if (sums.next == 0) return;
  vec3 opticalDepth = vec3(sums.first.xyz) / kMergedSteps, through = exp(-opticalDepth);
  vec3 unhidden = mix((1.0 - through) / max(opticalDepth, 1e-3), vec3(1), lessThan(opticalDepth, vec3(1e-3)));
  vec3 albedo = vec3(sums.first.w, sums.second) / kMergedSteps * unhidden, normal = unpackDirection24(mergedFronts[merged].x);
  vec4 light = uintBitsToFloat(mergedLight[merged]) * unhidden.rgbg;
  float cover = largest(albedo), depth = uintBitsToFloat(sums.next);
  vec3 position = relativePosition(vec2(pixel) + 0.5, distanceAtDepth(depth));
  vec3 faceNormal = dot(normal, towardsEye(position)) > 0.0 ? normal : towardsEye(position);
  SurfaceSample sampled = SurfaceSample(albedo / max(cover, 1e-9), light.rgb, 0.0, 1.0, 1.0, true, cover == 0.0, false);
  fragments[merged] = TransparentFragment(packGBufferA(sampled, normal, faceNormal, 0.0, mergedFronts[merged].y),
                                          uvec2(packEmissive(sampled), packUnorm2x16(vec2(light.a, 0))), depth, heads[headIndex(pixel)]);
  heads[headIndex(pixel)] = merged + 1;
  mergedLight[merged] = floatBitsToUint(vec4(through, cover));
  vec4 clip = frame.previousClipFromRelative * vec4(position, 1);
  fragmentMotions[merged] = packHalf2x16(clamp(motionFrom(clip.xyw, vec2(pixel) + 0.5), -3e4, 3e4));
}
