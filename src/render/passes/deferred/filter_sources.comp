#version 460
// samples textures
// Adds the light of sources that have a size: each pixel's own sum, times the share that its neighbours' rays found lit (Heitz
// et al., "Combining Analytic Direct Illumination and Stochastic Shadows"). A wall may stand between two pixels and have none
// itself, so a pixel that would gain much traces a ray to the neighbour with the most to give.
#include "render/common/interleave.glsl"
#include "render/passes/deferred/deferred_types.h"
#include "render/passes/deferred/source_sample.glsl"
#include "render/passes/gbuffer/read_layers.glsl"
#include "render/tracing/trace.glsl"

layout(local_size_x = kTileSize, local_size_y = kTileSize) in;
layout(binding = kBindingSourceSamples) uniform usampler2D samples;
layout(binding = kBindingRadiance, rgba32f) uniform restrict image2D radianceImage;

const int kSide = int(kTileSize) + 6;
shared uvec4 texels[kSide * kSide];
shared uvec4 surfaces[kSide * kSide];  // The bits of a position, a normal in bytes and `kindOf`: 0 with no light.

// What comes through a translucent surface must not be shared with the wall beside it.
uint kindOf(Receiver receiver) { return layeredPointOf(receiver).translucent == kNone ? 1 : 2; }

void loadTile() {
  for (int i = int(gl_LocalInvocationIndex); i < kSide * kSide; i += int(kTileSize * kTileSize)) {
    ivec2 pixel = keptWithin(ivec2(gl_WorkGroupID.xy * kTileSize) + ivec2(i % kSide, i / kSide) - 3, ivec2(frame.size));
    Receiver receiver = receiverAt(pixel, max(depthAt(pixel), 1e-20));
    texels[i] = texelFetch(samples, pixel, 0);
    bool lit = unpackRadiance(texels[i].x) != vec3(0);
    surfaces[i] = lit ? uvec4(floatBitsToUint(receiver.position), packUnorm4x8(vec4(0.5 * receiver.faceNormal + 0.5, 0)) | (kindOf(receiver) << 24)) : uvec4(0);
  }
  barrier();
}

bool joinedByAir(ivec2 pixel, Receiver receiver, ivec2 other) {
  Receiver there = receiverAt(other, depthAt(other));
  vec3 air = airBefore(pixel, receiver, receiver.instance), along = airBefore(other, there, there.instance) - air;
  // Both are raised a little, or the surface itself would part them wherever it is not flat.
  vec3 lift = towardsEye(receiver.position) * (0.5 * min(length(along), receiver.distance));
  uint leg = 0;
  bool clear;
  do {
    vec3 path = leg == 0 ? 0.5 * along + lift : 0.5 * along - lift;
    clear = traceVisibility(TracedRay(air, length(path), safeNormalize(path), pixelFootprint(receiver.distance) / 256.0), kHitCasters);
    air += path;
  } while (clear && ++leg < 2);
  return clear;
}

void main() {
  loadTile();
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  int own = int(gl_LocalInvocationID.y + 3) * kSide + int(gl_LocalInvocationID.x) + 3;
  if (any(greaterThanEqual(uvec2(pixel), frame.size)) || surfaces[own].w == 0) return;
  Receiver receiver = receiverAt(pixel, depthAt(pixel));
  SourceSample mine = unpackSourceSample(texels[own]);
  // No ray on this side finds a wall that is behind a translucent surface.
  if (kindOf(receiver) == 2 && largest(mine.seen) <= 0.0) return;
  vec3 up = receiver.faceNormal / pixelFootprint(receiver.distance), seen = vec3(0), tried = vec3(0);
  float most = 0.0, weights = 0.0;
  uint kind = surfaces[own].w >> 24;
  int richest = 0, row = 0;
  do {
    [[unroll]] for (int column = 0; column < 7; ++column) {
      ivec2 step = ivec2(column, row) - 3;
      uvec4 surface = surfaces[own + step.y * kSide + step.x];
      float height = dot(uintBitsToFloat(surface.xyz) - receiver.position, up);  // Pixels.
      float alike = saturate(4.0 * dot(unpackUnorm4x8(surface.w).xyz * 2.0 - 1.0, receiver.faceNormal) - 2.5) + 0.01;
      float weight = surface.w >> 24 == kind ? tentWeight(step) * alike * saturate(2.0 - 0.5 * abs(height)) : 0.0;
      SourceSample other = unpackSourceSample(texels[own + step.y * kSide + step.x]);
      seen += weight * other.seen;
      tried += weight * other.tried;
      weights += weight;
      if (weight > 0.0 && largest(other.seen) > most) {
        most = largest(other.seen);
        richest = 7 * row + column;
      }
    }
  } while (++row < 7);
  // A light that is sampled seldom may have had no ray here at all.
  vec3 share = max(seen, 0.0) / max(tried, 0.25 * weights);
  if (kHasShadows && largest(share - 2.0 * mine.seen) > 0.0 && most > largest(mine.seen) && !joinedByAir(pixel, receiver, keptWithin(pixel + tentStep(richest), ivec2(frame.size))))
    share = max(mine.seen, 0.0) / max(mine.tried, 1.0);
  if (share != vec3(0)) imageStore(radianceImage, pixel, min(imageLoad(radianceImage, pixel) + vec4(mine.unshadowed * share, 0), kHuge));
}
