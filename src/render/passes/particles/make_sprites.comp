#version 460
// A thread for each particle: makes a sprite of it if it is in view, unless it is a small spark.
#include "render/common/culling.glsl"
#include "render/passes/particles/particle.glsl"
#include "render/passes/particles/probe_grid.glsl"

layout(local_size_x = kParticleGroupSize) in;
WRITES(kBindingSpriteWork, SpriteWork work);
WRITES(kBindingLooseSprites, Sprite sprites[]);
WRITES(kBindingCounters, Counters counters);

vec2 directionOf(vec2 along, vec2 otherwise) { return dot(along, along) > 1e-6 ? normalize(along) : otherwise; }

// The texture's first coordinate runs from the first end to the second. One narrower than two pixels is made so wide,
// and fainter.
void shapeDisc(inout Sprite sprite, Particle particle, Capsule capsule, bool streak) {
  vec2 along = directionOf(capsule.head - capsule.tail, streak ? vec2(1, 0) : vec2(cos(particle.angle), -sin(particle.angle)));
  float radius = max(capsule.radii.x, 1.0), length = distance(capsule.head, capsule.tail);
  sprite.ends = vec4(capsule.tail - along * radius, capsule.head + along * radius);
  sprite.tangents = along.xyxy;
  sprite.halfWidths = vec2(radius);
  sprite.distances = capsule.distances.yx;
  sprite.alphas = vec2(particle.color.a * lightOfCapsule(capsule.radii.x, length) / lightOfCapsule(radius, length));
  float reach = radius * (sprite.texture.x != kNone ? abs(along.x) + abs(along.y) : 1.0);
  sprite.bounds = vec4(min(capsule.head, capsule.tail) - reach, max(capsule.head, capsule.tail) + reach);
}

// Two bands meet along a line across both, so that they neither overlap nor leave a gap. `before` and `after` are the
// points beyond its ends.
void shapeBand(inout Sprite sprite, Particle first, Particle second, Capsule capsule, vec2 before, vec2 after) {
  vec2 along = directionOf(capsule.tail - capsule.head, vec2(1, 0));
  sprite.ends = vec4(capsule.head, capsule.tail);
  sprite.tangents = vec4(directionOf(directionOf(capsule.head - before, along) + along, along), directionOf(directionOf(after - capsule.tail, along) + along, along));
  sprite.halfWidths = max(capsule.radii, 1.0);
  sprite.distances = capsule.distances;
  sprite.alphas = vec2(first.color.a, second.color.a) * capsule.radii / sprite.halfWidths;
  sprite.albedo = 0.5 * (first.color.rgb + second.color.rgb);
  sprite.emissive = 0.5 * (first.emissive + second.emissive);
  sprite.glows = vec2(luminance(first.emissive), luminance(second.emissive)) / max(luminance(sprite.emissive), 1e-20);
  sprite.along = vec2(first.lifeShare, second.lifeShare);
  float reach = max(sprite.halfWidths.x, sprite.halfWidths.y);
  sprite.bounds = vec4(min(capsule.head, capsule.tail) - reach, max(capsule.head, capsule.tail) + reach);
}

bool mayShow(Sprite sprite) {
  if (any(greaterThan(sprite.bounds.xy, vec2(frame.size))) || any(lessThan(sprite.bounds.zw, vec2(0))) || sprite.alphas == vec2(0)) return false;
  float nearest = min(sprite.distances.x, sprite.distances.y);
  float depth = frame.depthOffset + (frame.orthographic != 0.0 ? frame.depthScale * nearest : frame.depthScale / nearest);
  return push.culling != kCullAll || !occluded(ScreenBox(true, floor(sprite.bounds.xy), sprite.bounds.zw, depth));
}

void addSprite(Sprite sprite) {
  if ((sprite.flags & kLookSparks) != 0 && atomicAdd(work.largeSparks, 1) >= kMaxLargeSparks) {
    atomicAdd(counters.particlesDropped, 1);
    return;
  }
  for (uint level = 0; level < kProbeLevels; ++level) atomicAdd(work.probeDemand[level], min(layProbes(sprite, level), 32767));
  sprite.placeInBucket = atomicAdd(work.buckets[bucketOfSprite(sprite)], 1);
  sprites[atomicAdd(work.spriteCount, 1)] = sprite;
}

void main() {
  uint thread = push.firstThread + gl_GlobalInvocationID.x;
  if (thread >= push.endThread) return;
  uint batch = batchOfThread(thread), e = particleBatches[batch].emitter;
  bool ribbon = emitters[e].form == kFormRibbon;
  // A band runs from this particle to the next, and needs the one beyond each.
  Particle particle, next;
  vec3 before, after;
  uint i = 0;
  do {
    uint other = clamp(i == 3 ? max(thread, 1) - 1 : thread + i, emitters[e].firstThread, emitters[e].endThread - 1);
    Particle one = particleOf(other, i == 0 ? batch : batchOfThread(other));
    bool usable = one.alive && dot(one.position, frame.forward) > frame.nearPlane;
    if (i == 0) particle = next = one;
    if (i == 1) next = one;
    if (i == 2) after = usable ? one.position : next.position;
    if (i == 3) before = usable ? one.position : particle.position;
  } while (ribbon && ++i < 4);
  Capsule capsule;
  if (!particle.alive || !next.alive || !projectCapsule(particle.position, ribbon ? next.position : particle.tail, vec2(particle.size, next.size), capsule)) return;
  if ((ribbon && capsule.head == capsule.tail) || ((emitters[e].flags & kLookSparks) != 0 && isSplatted(capsule))) return;

  Sprite sprite = Sprite(vec4(0), vec4(0), vec2(0), vec2(0), particle.color.rgb, emitters[e].softness, particle.emissive, emitters[e].wisps, vec2(0), vec2(1), vec2(0, 1),
                         particle.lifeShare, particle.hash, emitters[e].texture, emitters[e].columns | (emitters[e].rows << 16), emitters[e].flags, vec4(0), vec2(0), 0.0, 0,
                         uvec2(0), thread, 0);
  if (ribbon) {
    shapeBand(sprite, particle, next, capsule, before == particle.position ? capsule.head : onScreen(before), after == next.position ? capsule.tail : onScreen(after));
    sprite.hash = e;
  } else {
    shapeDisc(sprite, particle, capsule, emitters[e].form == kFormStreak);
  }
  sprite.alphas *= vec2(nearFade(sprite.distances.x, sprite.softness), nearFade(sprite.distances.y, sprite.softness));
  sprite.wisps *= saturate(0.15 * sprite.halfWidths.x - 0.3);  // The noise has no mip levels.
  if (mayShow(sprite)) addSprite(sprite);
}
