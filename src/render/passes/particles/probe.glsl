// Where a sprite's probe is. A workgroup has kProbesPerGroup of them, each with kProbeLanes threads.
#include "render/common/random.glsl"
#include "render/passes/gbuffer/gbuffer.glsl"
#include "render/passes/particles/particle_types.h"

layout(local_size_x = kProbeLanes, local_size_y = kProbesPerGroup) in;
READS(kBindingSpriteWork, SpriteWork work);
READS(kBindingSprites, Sprite sprites[]);
READS(kBindingProbeOwners, uint probeOwners[]);  // Left out where it is that of the workgroup's first.
// Nits that a white particle would scatter. The size of w is its weight, and it is negative where a wall keeps the
// particle out.
WRITES(kBindingProbes, vec4 probes[]);

struct Probe {
  uint number;    // kNone for the spare ones of the last workgroup.
  vec3 position;  // Relative, and in the air that the eye sees.
  vec3 source;    // On the particle's middle line.
  float spacing;  // Metres.
  bool hidden;    // It has been brought out from behind a surface.
  bool lit;
  uint hash;
};

Probe ownProbe() {
  uint number = gl_WorkGroupID.x * kProbesPerGroup + gl_LocalInvocationID.y;
  if (number >= min(work.probeCount, kMaxProbes)) return Probe(kNone, vec3(0), vec3(0), 0.0, false, false, 0);
  uint owner = probeOwners[gl_WorkGroupID.x * kProbesPerGroup];
  if (number >= sprites[owner].firstProbe + sprites[owner].probeCounts.x * sprites[owner].probeCounts.y) owner = probeOwners[number];
  Sprite sprite = sprites[owner];
  uint own = number - sprite.firstProbe;
  vec2 point = sprite.firstProbePoint + vec2(own % sprite.probeCounts.x, own / sprite.probeCounts.x) * sprite.probeSpacing;
  vec2 axis = sprite.ends.zw - sprite.ends.xy, middle = sprite.ends.xy + 0.5 * axis;
  uint hash = hashOf(ivec2(round((point - middle) / sprite.probeSpacing)) & 0xFFFF, sprite.hash);
  point = clamp(point, vec2(0.5), vec2(frame.size) - 0.5);
  float cap = (sprite.flags & kLookRibbon) != 0 ? 0.0 : min(sprite.halfWidths.x / length(axis), 0.5);
  float share = clamp(dot(point - sprite.ends.xy, axis) / dot(axis, axis), cap, 1.0 - cap), distance = mix(sprite.distances.x, sprite.distances.y, share);
  float depth = depthAt(ivec2(point)), surface = depth > 0.0 ? distanceAtDepth(depth) : kHuge;
  // A simplified wall may be drawn behind the real one.
  float limit = max(surface - 0.01 * (1.0 - frame.orthographic) * surface - min(pixelFootprint(surface), 0.1 * abs(surface)), frame.nearPlane);
  return Probe(number, relativePosition(floor(point) + 0.5, min(distance, limit)), relativePosition(sprite.ends.xy + axis * share, distance),
               sprite.probeSpacing * pixelFootprint(distance), distance > limit, (sprite.flags & kLookLit) != 0, hash);
}

// One of the six ways along the axes.
vec3 sideOfLane(uint lane) { return vec3(equal(uvec3(lane / 2), uvec3(0, 1, 2))) * (lane % 2 == 0 ? 1.0 : -1.0); }
