// Path guiding. A beacon is a sphere around something small and bright. Rays are shared out between the cosine lobe and
// cones towards a tile's beacons, and weighed by the density of all of them together (Veach's balance heuristic). So a
// wrong beacon adds noise, but no bias.
#include "render/common/directions.glsl"
#include "render/gi/cache.glsl"
#include "render/passes/gi/gather_texel.glsl"

READS(kBindingBeacons, Beacons beacons[]);

// As the last round left them for a tile of the gather.
Beacons beaconsOf(uvec2 tile, uint shift) {
  uvec2 tiles = (previousGatherSize(shift) + kTileSize - 1) / kTileSize;
  tile = min(uvec2(atPreviousSize(vec2(tile) + 0.5)), tiles - 1);
  Beacons found = beacons[tile.y * tiles.x + tile.x];
  [[unroll]] for (uint i = 0; i < kBeaconCount; ++i) found.spheres[i].xyz -= cache.shift;
  return found;
}

// Beacons as one point sees them.
struct BeaconCones {
  mat4x3 axes;
  vec4 drops;  // 1 less the cosine of half the angle.
  vec4 chances;
};

BeaconCones conesOf(Beacons beacons, vec3 origin, vec3 normal) {
  const float kLargestChance = 0.65;
  BeaconCones cones;
  [[unroll]] for (uint i = 0; i < kBeaconCount; ++i) {
    vec3 along = beacons.spheres[i].xyz - cache.eye - origin;
    float sineSquared = clamp(square(beacons.spheres[i].w) / max(dot(along, along), 1e-20), 1e-6, 1.0);
    cones.axes[i] = safeNormalize(along);
    cones.drops[i] = sineSquared / (1.0 + sqrt(1.0 - sineSquared));
    cones.chances[i] = sineSquared < 0.7 && dot(cones.axes[i], normal) > -0.7 * sqrt(sineSquared) ? beacons.shares[i] : 0.0;
  }
  // A beacon is worth more rays than its share, since the rest of the light is smooth.
  float sum = dot(cones.chances, vec4(1));
  cones.chances *= min(2.0, kLargestChance / max(sum, 1e-9));
  return cones;
}

// Returns a direction, and its weight in a cosine-weighted mean.
vec4 steeredDirection(BeaconCones cones, vec3 normal, vec2 point) {
  float cosineChance = 1.0 - dot(cones.chances, vec4(1)), start = cosineChance;
  vec3 axis = normal;
  float drop = 1.0 - sqrt(saturate(1.0 - point.x / cosineChance));
  [[unroll]] for (uint i = 0; i < kBeaconCount; ++i) {
    if (point.x >= start && cones.chances[i] > 0.0) {
      axis = cones.axes[i];
      drop = 0.999 * cones.drops[i] * saturate((point.x - start) / cones.chances[i]);
    }
    start += cones.chances[i];
  }
  vec3 direction = directionAround(axis, drop, point.y);
  float cosine = max(dot(direction, normal), 0.0), density = cosineChance * cosine;
  [[unroll]] for (uint i = 0; i < kBeaconCount; ++i) {
    vec3 chord = direction - cones.axes[i];
    if (dot(chord, chord) <= 2.0 * cones.drops[i]) density += 0.5 * cones.chances[i] / cones.drops[i];
  }
  return vec4(direction, cosine / max(density, 1e-9));
}
