#version 460
// samples textures
// Adds the light of sources that have a size: each pixel's own sum, times the share that its neighbours' rays found lit
// (Heitz et al., "Combining Analytic Direct Illumination and Stochastic Shadows"). A wall that is seen edge on may lie
// between two pixels, so a pixel that would gain much traces a ray to its brightest neighbour.
#include "render/common/interleave.glsl"
#include "render/common/radiance_image.glsl"
#include "render/passes/deferred/deferred_types.h"
#include "render/passes/deferred/source_sample.glsl"
#include "render/passes/gbuffer/read_layers.glsl"
#include "render/tracing/trace.glsl"

layout(local_size_x = kTileSize, local_size_y = kTileSize) in;
PUSH(SourcePush);
layout(binding = kBindingSourceSamples) uniform usampler2D samples;
layout(binding = kBindingOldSourceShares) uniform usampler2D oldShares;  // Three halves, and the top of a distance.
layout(binding = kBindingSourceShares, rg32ui) uniform writeonly uimage2D shares;
layout(binding = kBindingRadiance, rg32ui) uniform restrict uimage2D radianceImage;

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
  do {
    vec3 path = leg == 0 ? 0.5 * along + lift : 0.5 * along - lift;
    if (!traceVisibility(TracedRay(air, length(path), safeNormalize(path), pixelFootprint(receiver.distance) / 256.0), kHitCasters)) return false;
    air += path;
  } while (++leg < 2);
  return true;
}

struct Pooled {
  vec3 share;
  float noise;  // A bound on its error.
  float mostSeen;
  int richestTap;
};

Pooled poolAround(int own, Receiver receiver) {
  const float kEffectiveTaps = 33.0;
  vec3 up = receiver.faceNormal / pixelFootprint(receiver.distance), seen = vec3(0), tried = vec3(0);
  vec3 squares = vec3(0);  // Of the mean of the channels: seen times seen, seen times tried, tried times tried.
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
      vec2 means = vec3(1.0 / 3.0) * mat2x3(other.seen, other.tried);
      squares += weight * means.xxy * means.xyy;
      if (weight > 0.0 && largest(other.seen) > most) {
        most = largest(other.seen);
        richest = 7 * row + column;
      }
    }
  } while (++row < 7);
  // A light that is sampled seldom may have had no ray here at all.
  tried = max(tried, 0.25 * weights);
  float meanTried = dot(tried, vec3(1.0 / 3.0)) / weights, meanShare = dot(seen, vec3(1.0 / 3.0)) / weights / meanTried;
  squares /= weights * square(meanTried);
  // Three standard errors, plus the weight of a few rays, since all of them may have missed a sliver of light.
  float noise = 3.0 * sqrt(max(dot(squares, vec3(1, -2.0 * meanShare, square(meanShare))), 0.0) / kEffectiveTaps) + 5.0 * sqrt(max(squares.z - 1.0, 0.0)) / kEffectiveTaps;
  return Pooled(max(seen, 0.0) / tried, noise, most, richest);
}

// TAA cannot average noise that has been filtered, so the lit share has a history of its own. It is clamped to the
// noise around the new value, so a moving shadow hardly trails, and full shadow is exact.
vec3 steadied(ivec2 pixel, Receiver receiver, vec3 share, float noise) {
  const float kKept = 0.88;
  vec2 before = atPreviousSize(previousPoint(pixel, depthAt(pixel)) + frame.jitter);
  uvec2 words = texelFetch(oldShares, clamp(ivec2(before), ivec2(0), ivec2(frame.previousSize) - 1), 0).xy;
  vec4 clip = frame.previousClipFromRelative * vec4(receiver.position, 1);
  float distance = uintBitsToFloat(words.y & 0xFFFF0000u) / distanceAtDepth(clip.z / clip.w);
  if (push.historyValid == 0 || any(greaterThanEqual(uvec2(ivec2(floor(before))), frame.previousSize)) || !(abs(distance - 1.0) < 0.05)) return share;
  vec3 most = min(vec3(noise), sqrt(share));
  return share + kKept * clamp(vec3(unpackHalf2x16(words.x), unpackHalf2x16(words.y).x) - share, -most, most);
}

void main() {
  loadTile();
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  int own = int(gl_LocalInvocationID.y + 3) * kSide + int(gl_LocalInvocationID.x) + 3;
  if (any(greaterThanEqual(uvec2(pixel), frame.size))) return;
  imageStore(shares, pixel, uvec4(0));
  if (surfaces[own].w == 0) return;
  Receiver receiver = receiverAt(pixel, depthAt(pixel));
  SourceSample mine = unpackSourceSample(texels[own]);
  // No ray on this side finds a wall that is behind a translucent surface.
  if (kindOf(receiver) == 2 && largest(mine.seen) <= 0.0) return;
  Pooled pooled = poolAround(own, receiver);
  vec3 share = pooled.share;
  if (kHasShadows && largest(share - 2.0 * mine.seen) > 0.0 && pooled.mostSeen > largest(mine.seen) && !joinedByAir(pixel, receiver, keptWithin(pixel + tentStep(pooled.richestTap), ivec2(frame.size))))
    share = max(mine.seen, 0.0) / max(mine.tried, 1.0);
  share = min(steadied(pixel, receiver, share, pooled.noise), 1e3);
  imageStore(shares, pixel, uvec4(packHalf2x16(share.rg), packHalf2x16(vec2(share.b, 0)) | (floatBitsToUint(receiver.distance) & 0xFFFF0000u), 0, 0));
  if (share != vec3(0)) storeRadiance(radianceImage, pixel, loadRadiance(radianceImage, pixel) + vec4(mine.unshadowed * share, 0));
}
