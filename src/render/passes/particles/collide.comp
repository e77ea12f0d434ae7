#version 460
// samples textures
// A thread for each particle: traces its way ahead, a sixteenth of a second of its own age at a time, and bounces it.
// So most frames need no ray, and a particle takes the same way at any frame rate.
#include "render/passes/particles/paths.glsl"
#include "render/tracing/trace.glsl"

layout(local_size_x = kParticleGroupSize) in;
WRITES(kBindingFlights, Flight flights[]);

const float kStepsPerSecond = 16.0;
const uint kMaxRays = 64;  // One that needs more waits, and catches up in later frames.

// Bisects `ages` for the last age at which the particle is in front of a plane.
float ageAtPlane(GpuParticleBatch batch, Birth birth, Flight flight, vec2 ages, vec3 point, vec3 normal) {
  for (int i = 0; i < 14; ++i) {
    float middle = 0.5 * (ages.x + ages.y);
    if (dot(pointOfFlight(batch, birth, flight, middle) - point, normal) > 0.0) ages.x = middle; else ages.y = middle;
  }
  return ages.x;
}

Flight bounced(GpuParticleBatch batch, Birth birth, Flight flight, float age, vec3 air, vec3 normal) {
  const float kMoment = 0.01;
  vec3 swirled = swirl(batch, birth, age), drift = (swirl(batch, birth, age + kMoment) - swirled) / kMoment;
  vec3 velocity = coast(batch, flight.velocity, age - flight.start)[1] + drift;
  float towards = -dot(velocity, normal), away = abs(towards) * batch.bounce;
  // A hop that is shorter than a step could not be traced.
  bool rests = away < 0.01 + 0.8 / kStepsPerSecond * max(-dot(batch.gravity, normal), 0.0);
  if (rests) return Flight(air, age, vec3(0), kHuge);
  return Flight(air - swirled, age, (velocity + normal * towards) * (1.0 - batch.friction) + normal * away - drift, age);
}

void main() {
  uint thread = push.firstThread + gl_GlobalInvocationID.x;
  if (thread >= push.endThread) return;
  GpuParticleBatch batch = particleBatches[batchOfThread(thread)];
  if (batch.bounce < 0.0) return;
  uint place = flightOfThread(batch.emitter, thread);
  bool known = thread >= emitters[batch.emitter].firstKnown && thread < emitters[batch.emitter].endKnown;
  Birth birth = birthOf(batch, thread);
  if (birth.age >= birth.lifetime || (known && birth.age < flights[place].clearUntil)) return;

  Flight flight = flightFromBirth(birth);
  if (known) flight = flights[place];
  uint rays = 0;
  bool waits = false;
  do {
    float step = floor(flight.clearUntil * kStepsPerSecond);
    vec2 ages = vec2(max(step / kStepsPerSecond, flight.start), (step + 1.0) / kStepsPerSecond);
    vec3 from = pointOfFlight(batch, birth, flight, ages.x), chord = pointOfFlight(batch, birth, flight, ages.y) - from;
    // It stays this far off surfaces, so that rounding cannot take it through one.
    float gap = 1e-3 + 1e-6 * (length(frame.eye) + length(birth.position));
    TracedRay ray = TracedRay(birth.position + from, length(chord) + gap, chord == vec3(0) ? vec3(0, 1, 0) : safeNormalize(chord), 1e-4);
    TracedHit hit = traceRay(ray, kHitOpaque | kHitTransparent);
    if (hit.instance == kNone) {
      flight.clearUntil = ages.y;
      continue;
    }
    mat3 corners;
    [[unroll]] for (int i = 0; i < 3; ++i) corners[i] = vertexAt(instances[hit.instance].firstVertex + hit.corners[i]).position * mat3(instances[hit.instance].rows);
    vec3 normal = safeNormalize(cross(corners[1] - corners[0], corners[2] - corners[0]));
    normal = faceforward(normal, ray.direction, normal);
    float age = ageAtPlane(batch, birth, flight, ages, from + ray.direction * hit.distance, normal);
    waits = age > birth.age;
    flight.clearUntil = age;
    if (!waits) flight = bounced(batch, birth, flight, age, from + ray.direction * max(hit.distance - gap, 0.0), normal);
  } while (!waits && birth.age >= flight.clearUntil && ++rays < kMaxRays);
  flights[place] = flight;
}
