// A sprite is lit at a grid of probes over its part of the screen, which moves and grows with it.
#include "render/common/frame.glsl"
#include "render/passes/particles/particle_types.h"

// Fills in all of the grid but its first probe. Returns how many it has.
uint layProbes(inout Sprite sprite, uint coarseness) {
  vec2 middle = 0.5 * (sprite.ends.xy + sprite.ends.zw);
  float radius = max(0.5 * distance(sprite.ends.xy, sprite.ends.zw), max(sprite.halfWidths.x, sprite.halfWidths.y));
  float wanted = max(frame.size.y / 45.0, 8.0) * float(1u << coarseness);
  bool single = coarseness >= kProbeLevels || radius < wanted / 3.0;
  sprite.probeSpacing = radius * exp2(-max(ceil(log2(radius / wanted)), 0.0));
  vec4 cells = (clamp(sprite.bounds, vec4(0), vec4(frame.size, frame.size)) - middle.xyxy) / sprite.probeSpacing;
  vec2 first = single ? vec2(0) : floor(cells.xy + 1e-3), last = single ? vec2(0) : max(ceil(cells.zw - 1e-3), first);
  sprite.firstProbePoint = middle + first * sprite.probeSpacing;
  sprite.probeCounts = uvec2(last - first) + 1;
  return sprite.probeCounts.x * sprite.probeCounts.y;
}

// Ties go to the newer, so that the result does not depend on the threads' order.
uvec2 sortKeyOf(Sprite sprite) { return uvec2(floatBitsToUint(max(0.5 * (sprite.distances.x + sprite.distances.y) - frame.nearPlane, 0.0)), ~sprite.thread); }

// There are 64 buckets to an octave of distance.
uint bucketOfSprite(Sprite sprite) {
  return uint(clamp(64.0 * log2(1.0 + 8.0 * (0.5 * (sprite.distances.x + sprite.distances.y) - frame.nearPlane)), 0.0, kDepthBuckets - 1.0));
}
