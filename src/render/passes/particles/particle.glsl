// How a particle looks now, and where that is on the screen.
#include "render/common/clip_position.glsl"
#include "render/passes/particles/paths.glsl"

READS(kBindingFlights, Flight flights[]);
READS(kBindingGivenParticles, GivenParticle givenParticles[]);

struct Particle {
  bool alive;
  vec3 position, tail;  // Relative.
  float size, angle, lifeShare;
  vec4 color;
  vec3 emissive;
  uint hash;
};

Particle particleOf(uint thread, uint batchNumber) {
  GpuParticleBatch batch = particleBatches[batchNumber];
  uint e = batch.emitter;
  float stretch = emitters[e].form == kFormStreak ? emitters[e].stretch : 0.0;
  if (batch.firstGiven != kNone) {
    uint number = thread - batch.firstThread;
    GivenParticle given = givenParticles[batch.firstGiven + number];
    vec3 position = vec3(given.position[0], given.position[1], given.position[2]) - frame.eye;
    return Particle(true, position, position - vec3(given.velocity[0], given.velocity[1], given.velocity[2]) * stretch, max(given.size, 0.0), given.angle,
                    saturate(given.age), clamp(given.color, 0.0, 1.0), max(given.emissive, 0.0), hashOf(batch.firstSerial + number));
  }
  Birth birth = birthOf(batch, thread);
  Flight flight = flightFromBirth(birth);
  float age = birth.age, lifeShare = age / birth.lifetime;
  if (batch.bounce >= 0.0 && lifeShare < 1.0) {
    flight = flights[flightOfThread(e, thread)];
    age = clamp(age, flight.start, flight.clearUntil);
  }
  vec3 position = birth.position + pointOfFlight(batch, birth, flight, age);
  vec3 tail = stretch == 0.0 ? position : birth.position + pointOfFlight(batch, birth, flight, max(age - stretch, flight.start));

  uint key = 0;
  [[unroll]] for (uint i = 1; i < 7; ++i) key = lifeShare >= emitters[e].keyAges[i] ? i : key;
  float share = saturate((lifeShare - emitters[e].keyAges[key]) / max(emitters[e].keyAges[key + 1] - emitters[e].keyAges[key], 1e-6));
  GpuParticleKey before = emitters[e].keys[key], after = emitters[e].keys[key + 1];
  uint hash = birth.hash;
  float size = mix(before.size, after.size, share) * (1.0 + emitters[e].sizeVariation * nextSigned(hash));
  float angle = emitters[e].tilt * nextSigned(hash);
  angle += emitters[e].spin * nextSigned(hash) * birth.age;
  return Particle(lifeShare < 1.0, position, tail, size, angle, lifeShare, mix(before.color, after.color, share), mix(before.emissive, after.emissive, share), hash);
}

// The middle line of a particle, in pixels, with a radius around it.
struct Capsule {
  vec2 head, tail;
  vec2 radii, distances;  // At those.
};

vec2 onScreen(vec3 position) {
  vec4 clip = clipPosition(position);
  return (clip.xy / clip.w * 0.5 + 0.5) * vec2(frame.size);
}

// False if all of it is before the near plane, or beyond the far one.
bool projectCapsule(vec3 head, vec3 tail, vec2 sizes, out Capsule capsule) {
  vec2 distances = vec2(dot(head, frame.forward), dot(tail, frame.forward)), kept = max(distances, frame.nearPlane);
  capsule = Capsule(vec2(0), vec2(0), vec2(0), kept);
  if (max(distances.x, distances.y) <= frame.nearPlane || dot(frame.planes[5], vec4(head, 1)) < 0.0) return false;
  vec2 shares = kept == distances ? vec2(0, 1) : (kept - distances.x) / (distances.y - distances.x);
  capsule.head = onScreen(mix(head, tail, shares.x));
  capsule.tail = onScreen(mix(head, tail, shares.y));
  capsule.radii = 0.5 * sizes / vec2(pixelFootprint(kept.x), pixelFootprint(kept.y));
  return all(lessThan(abs(vec4(capsule.head, capsule.tail)), vec4(1e8)));
}

// The integral over a soft disc of that radius, swept along that length, whose centre is 1.
float lightOfCapsule(float radius, float length) { return kPi / 3.0 * square(radius) + 16.0 / 15.0 * radius * length; }

// Whether a spark is small enough for one thread to draw.
bool isSplatted(Capsule capsule) {
  const float kLargestArea = 400.0;
  float scale = float(frame.pictureSize.y) / frame.size.y, width = 2.0 * max(scale * capsule.radii.x, 1.0);
  return width * (scale * distance(capsule.head, capsule.tail) + width) <= kLargestArea;
}

// What is in front of the near plane fades as it does before a surface.
float nearFade(float distance, float softness) { return saturate((distance - frame.nearPlane) / max(softness, 1e-6)); }
