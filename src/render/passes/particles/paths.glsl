// Where a particle is. That has a closed form, from its birth or its last bounce, so no frame's length changes it.
#include "render/common/directions.glsl"
#include "render/common/frame.glsl"
#include "render/common/random.glsl"
#include "render/passes/particles/particle_types.h"

PUSH(ParticlePush);
READS(kBindingEmitters, GpuEmitter emitters[]);
READS(kBindingParticleBatches, GpuParticleBatch particleBatches[]);

uint batchOfThread(uint thread) {
  uint first = 0, end = push.batchCount;
  while (end - first > 1) {
    uint middle = (first + end) / 2;
    if (particleBatches[middle].firstThread <= thread) first = middle; else end = middle;
  }
  return first;
}

uint flightOfThread(uint emitter, uint thread) {
  return emitters[emitter].firstFlight + ((emitters[emitter].flightPhase + thread - emitters[emitter].firstThread) & emitters[emitter].flightMask);
}

// The next of a particle's random numbers, from -1 to 1.
float nextSigned(inout uint hash) { return 2.0 * unitOf(hash = hashOf(hash)) - 1.0; }

struct Birth {
  vec3 position;  // Relative.
  vec3 offset;    // From the emitter.
  vec3 velocity;
  float age, lifetime, phase;
  uint hash;  // For its look.
};

vec3 pointInShape(uint shape, vec3 random) {
  if (shape == kShapeBox) return random;
  float turn = kPi * random.x, share = 0.5 * random.z + 0.5;
  if (shape == kShapeDisc) return vec3(cos(turn), 0, sin(turn)) * sqrt(share);
  return vec3(vec2(cos(turn), sin(turn)) * sqrt(1.0 - square(random.y)), random.y) * pow(share, 1.0 / 3.0);
}

Birth birthOf(GpuParticleBatch batch, uint thread) {
  uint number = thread - batch.firstThread, hash = hashOf(batch.firstSerial + number) ^ hashOf(batch.seed + 0x9E3779B9u);
  mat3x4 rows = batch.rows + batch.rowsStep * float(number);
  vec3 random;
  [[unroll]] for (int i = 0; i < 3; ++i) random[i] = nextSigned(hash);
  vec3 offset = (pointInShape(batch.shape, random) * batch.extent) * mat3(rows);
  [[unroll]] for (int i = 0; i < 3; ++i) random[i] = nextSigned(hash);
  vec3 direction = directionAround(safeNormalize(batch.direction * mat3(rows)), batch.spread * (0.5 * random.x + 0.5), 0.5 * random.y);
  float later = batch.interval * float(number), lifetime = batch.lifetime * (1.0 + batch.lifetimeVariation * nextSigned(hash));
  return Birth(vec3(rows[0].w, rows[1].w, rows[2].w) + offset, offset, direction * (batch.speed * (1.0 + batch.speedVariation * random.z)),
               max(batch.firstAge - later, 0.0), lifetime, batch.firstPhase + kEddyRadiansPerSecond * later, hash);
}

// Under gravity and a drag in proportion to speed: the way that is covered in that time, and the velocity after it.
mat2x3 coast(GpuParticleBatch batch, vec3 velocity, float seconds) {
  float x = batch.drag * seconds, kept = exp(-x);
  // (x - 1 + exp(-x)) / x^2
  float fall = x < 0.1 ? 0.5 - x * (1.0 / 6.0 - x / 24.0) : (x - 1.0 + kept) / (x * x), glide = seconds * (x < 0.1 ? 1.0 - x * fall : (1.0 - kept) / x);
  return mat2x3(velocity * glide + batch.gravity * (fall * seconds * seconds), velocity * kept + batch.gravity * glide);
}

// How far eddies have carried it: two octaves of the Arnold-Beltrami-Childress flow, which has no sources or sinks.
vec3 swirl(GpuParticleBatch batch, Birth birth, float age) {
  if (batch.turbulence == 0.0) return vec3(0);
  vec3 point = (birth.offset + coast(batch, birth.velocity, age)[0]) * (2.0 * kPi * batch.eddiesPerMetre) + float(batch.seed % 61);
  float phase = birth.phase + kEddyRadiansPerSecond * age;
  vec3 coarse = point + phase * vec3(1, -1, 2), fine = 2.3 * point.zxy + phase * vec3(-3, 2, -2);
  return (sin(coarse.zxy) + cos(coarse.yzx) + 0.5 * (sin(fine.zxy) + cos(fine.yzx)).yzx) * (0.6 * batch.turbulence * age / birth.lifetime);
}

Flight flightFromBirth(Birth birth) { return Flight(vec3(0), 0.0, birth.velocity, 0.0); }

// From its place of birth.
vec3 pointOfFlight(GpuParticleBatch batch, Birth birth, Flight flight, float age) {
  return flight.clearUntil == kHuge ? flight.origin : flight.origin + coast(batch, flight.velocity, age - flight.start)[0] + swirl(batch, birth, age);
}
