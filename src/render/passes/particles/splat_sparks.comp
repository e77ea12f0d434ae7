#version 460
// variants: FOGGED=0 FOGGED=1
// A thread for each small spark: adds its light to the pixels of the finished picture, as fixed-point atomic sums,
// which need no sorting.
#include "render/passes/gbuffer/gbuffer.glsl"
#include "render/passes/particles/particle.glsl"
#include "render/passes/transparency/summary.glsl"
#if FOGGED
#include "render/fog/medium.glsl"
#endif

layout(local_size_x = kParticleGroupSize) in;
WRITES(kBindingSparks, uint sums[]);
WRITES(kBindingCounters, Counters counters);

shared uint drawnCount;

// The share of its light that gets past fog, smoke and glass.
vec3 throughToEye(vec2 point, float distance) {
  point = clamp(point, vec2(0.5), vec2(frame.size) - 0.5);
  vec3 through = throughFrom(summaryAt(ivec2(point)), distance);
#if FOGGED
  FogRay ray = fogRayThrough(point);
  through *= exp(-opticalDepths(ray, (distance - frame.orthographic * frame.nearPlane) / dot(ray.direction, frame.forward)).w);
#endif
  return through;
}

// In the picture's pixels. It walks along x, after swapping the axes of a steep streak. Returns whether it lit any.
bool splat(vec2 head, vec2 tail, float radius, vec2 distances, float softness, vec3 steps, float dither) {
  bool steep = abs(tail.y - head.y) > abs(tail.x - head.x), lit = false;
  vec2 from = steep ? head.yx : head, span = (steep ? tail.yx : tail) - from, drawnPerPixel = vec2(frame.size) / vec2(frame.pictureSize);
  ivec2 last = ivec2(steep ? frame.pictureSize.yx : frame.pictureSize) - 1;
  float slope = span.x == 0.0 ? 0.0 : span.y / span.x, rise = radius * sqrt(1.0 + square(slope)), inverseSquare = 1.0 / max(dot(span, span), 1e-12);
  int lastX = min(int(floor(from.x + max(span.x, 0.0) + radius - 0.5)), last.x);
  for (int x = max(int(ceil(from.x + min(span.x, 0.0) - radius - 0.5)), 0); x <= lastX; ++x) {
    float middle = from.y + (x + 0.5 - from.x) * slope - 0.5;
    for (int y = max(int(ceil(middle - rise)), 0); y <= min(int(floor(middle + rise)), last.y); ++y) {
      vec2 point = vec2(x, y) + 0.5 - from;
      float along = saturate(dot(point, span) * inverseSquare);
      point -= along * span;
      float weight = square(saturate(1.0 - dot(point, point) / square(radius)));
      ivec2 pixel = steep ? ivec2(y, x) : ivec2(x, y);
      float depth = texelFetch(depthImage, ivec2((vec2(pixel) + 0.5) * drawnPerPixel), 0).x, distance = mix(distances.x, distances.y, along);
      // One that lies on a surface is not hidden by it.
      if (depth > 0.0) weight *= saturate((distanceAtDepth(depth) - distance + (softness == 0.0 ? 3.0 * pixelFootprint(distance) : 0.0)) / max(softness, 1e-6));
      if (weight == 0.0) continue;
      lit = true;
      uvec3 added = uvec3(steps * weight + dither);
      uint first = 3 * (pixel.y * frame.pictureSize.x + pixel.x);
      [[unroll]] for (uint i = 0; i < 3; ++i) {
        if (added[i] != 0) atomicAdd(sums[first + i], added[i]);
      }
    }
  }
  return lit;
}

bool drawSpark(uint thread) {
  uint batch = batchOfThread(thread);
  Particle particle = particleOf(thread, batch);
  Capsule capsule;
  if (!particle.alive || !projectCapsule(particle.position, particle.tail, vec2(particle.size), capsule) || !isSplatted(capsule)) return false;
  vec2 scale = vec2(frame.pictureSize) / vec2(frame.size), head = (capsule.head - frame.jitter) * scale, tail = (capsule.tail - frame.jitter) * scale;
  float trueRadius = capsule.radii.x * scale.y, radius = max(trueRadius, 1.0), length = distance(head, tail), softness = emitters[particleBatches[batch].emitter].softness;
  if (any(lessThan(max(head, tail) + radius, vec2(0))) || any(greaterThan(min(head, tail) - radius, vec2(frame.pictureSize)))) return false;
  float strength = particle.color.a * nearFade(capsule.distances.x, softness) * lightOfCapsule(trueRadius, length) / lightOfCapsule(radius, length);
  vec3 steps = particle.emissive * throughToEye(capsule.head, capsule.distances.x) * (strength * push.stepsPerNit);
  return splat(head, tail, radius, capsule.distances, softness, steps, unitOf(particle.hash));
}

void main() {
  if (gl_LocalInvocationIndex == 0) drawnCount = 0;
  barrier();
  uint thread = push.firstThread + gl_GlobalInvocationID.x;
  if (thread < push.endThread && drawSpark(thread)) atomicAdd(drawnCount, 1);
  barrier();
  if (gl_LocalInvocationIndex == 0 && drawnCount > 0) atomicAdd(counters.particlesDrawn, drawnCount);
}
