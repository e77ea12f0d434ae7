#version 460
// samples textures
// Keeps the filter of faint light from crossing walls. Normally no wall can lie unseen between neighbouring pixels. But
// through a culled back face or an orthographic lens they may be in two rooms, with a wall between them that covers no
// pixel. Round 0 finds the regions that are seen so, and round 1 traces from their pixels to the next.
#include "render/passes/deferred/deferred_types.h"
#include "render/passes/deferred/faint_sample.glsl"
#include "render/passes/gbuffer/gbuffer.glsl"
#include "render/tracing/trace.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
PUSH(FaintPush);
WRITES(kBindingFaintRegions, FaintRegion faintRegions[]);
layout(binding = kBindingFaintSamples, rgba32ui) uniform restrict uimage2D samples;

uint regionOf(ivec2 pixel) {
  uvec2 region = min(uvec2(pixel) / kRegionSize, frame.regions - 1);
  return region.y * frame.regions.x + region.x;
}

bool isSeenThrough(ivec2 pixel) { return frame.orthographic != 0.0 || faintRegions[regionOf(pixel)].seenThrough >= kMinSeenThrough; }

vec3 airAt(ivec2 pixel) {
  uvec4 texel = texelFetch(gbufferA, pixel, 0);
  return airBefore(pixel, unpackReceiver(pixel, depthAt(pixel), texel), instanceOf(texel));
}

void main() {
  bool toEye = push.round == 0;
  ivec2 pixel = ivec2(toEye ? gl_GlobalInvocationID.xy * 8 + 3 : gl_GlobalInvocationID.xy);
  if (!(toEye || isSeenThrough(pixel) || isSeenThrough(pixel + ivec2(1, 0)) || isSeenThrough(pixel + ivec2(0, 1)))) return;
  float depth = depthAt(pixel);
  if (depth == 0.0) return;
  vec3 air = airAt(pixel);
  uvec2 walls = uvec2(0);
  for (int axis = 0; axis < (toEye ? 1 : 2); ++axis) {
    ivec2 next = pixel + ivec2(1 - axis, axis);
    bool open = toEye || depthAt(next) > 0.0;
    if (open) {
      vec3 along = (toEye ? vec3(0) : airAt(next)) - air;
      open = traceVisibility(TracedRay(air, length(along), safeNormalize(along), pixelFootprint(distanceAtDepth(depth)) / 256.0), kHitCasters);
    }
    if (!open) walls |= uvec2(1 - axis, axis) * kWallBit;
  }
  if (walls == uvec2(0)) return;
  if (toEye) {
    atomicAdd(faintRegions[regionOf(pixel)].seenThrough, 1);
  } else {
    imageStore(samples, pixel, imageLoad(samples, pixel) | uvec4(0, 0, walls));
  }
}
