// Which of a pixel's lights are faint. It needs the FaintLights.
#ifndef SCONCE_FAINT_REGIONS_GLSL
#define SCONCE_FAINT_REGIONS_GLSL

#include "render/common/features.glsl"
#include "render/passes/deferred/deferred_types.h"
#include "render/passes/gbuffer/read_layers.glsl"

READS(kBindingFaintRegions, FaintRegion faintRegions[]);

FaintRegion faintRegionAt(ivec2 region) {
  region = clamp(region, ivec2(0), ivec2(frame.regions) - 1);
  return faintRegions[region.y * frame.regions.x + region.x];
}

// Smooth across the picture, so that neighbours agree on what is faint and can share their samples.
float faintBelowAt(ivec2 pixel) {
  if (!kHasCrowds || frame.crowded == 0) return 0.0;
  precise vec2 place = (vec2(pixel) + 0.5) / kRegionSize - 0.5, sum = vec2(0);
  [[unroll]] for (int i = 0; i < 4; ++i) {
    ivec2 corner = ivec2(floor(place)) + ivec2(i % 2, i / 2);
    FaintRegion region = faintRegionAt(corner);
    vec2 shares = 1.0 - abs(place - vec2(corner));
    sum += shares.x * shares.y * sign(region.weight) * vec2(region.faintBelow, 1);
  }
  precise float faintBelow = sum.x / max(sum.y, 1e-9);
  return faintBelow;
}

// The least of any pixel in a region.
float minFaintBelow(ivec2 region) {
  if (!kHasCrowds || frame.crowded == 0) return 0.0;
  // At each pixel, the bilinear weight of its own region is at least a quarter.
  float own = faintRegionAt(region).faintBelow, least = own;
  [[unroll]] for (int i = 0; i < 9; ++i) {
    FaintRegion other = faintRegionAt(region + ivec2(i % 3, i / 3) - 1);
    if (other.weight != 0.0) least = min(least, other.faintBelow);
  }
  return 0.999 * mix(least, own, 0.25);
}

ShadingPoint shadingPointAt(ivec2 pixel, Receiver receiver) {
  ShadingPoint point = layeredPointOf(receiver);
  point.faintBelow = faintBelowAt(pixel);
  return point;
}

// The same, with what shadow lookups and rays need.
ShadingPoint tracedPointAt(ivec2 pixel, Receiver receiver) {
  ShadingPoint point = shadingPointAt(pixel, receiver);
  point.air = airBefore(pixel, receiver, receiver.instance);
  point.mayBeBuried = mayBeBuried(pixel);
  // The factor allows for the pages' own rounding.
  point.rounding = 4.0 * roundingOf(receiver.instance) + receiver.stray * point.footprint;
  return point;
}

#endif
