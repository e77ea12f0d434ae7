// docs/particles.md explains the method.
#ifndef SCONCE_PARTICLE_TYPES_H
#define SCONCE_PARTICLE_TYPES_H

#include "render/common/frame_types.h"

SHARED_BEGIN

// These avoid the bindings of the FragmentLists, the TransparencySummary and the LitFog.
const uint kBindingEmitters = kOwnBindings + 1;
const uint kBindingParticleBatches = kOwnBindings + 3;
const uint kBindingGivenParticles = kOwnBindings + 5;
const uint kBindingFlights = kOwnBindings + 6;
const uint kBindingSpriteWork = kOwnBindings + 7;
const uint kBindingLooseSprites = kOwnBindings + 8;
const uint kBindingSprites = kOwnBindings + 9;  // From near to far.
const uint kBindingSpriteKeys = kOwnBindings + 12;
const uint kBindingProbeOwners = kOwnBindings + 13;
const uint kBindingProbes = kOwnBindings + 14;
const uint kBindingWisps = kOwnBindings + 15;
const uint kBindingSparks = kOwnBindings + 16;

const uint kParticleGroupSize = 128;

// The values of sconce::EmitterShape and sconce::ParticleForm.
const uint kShapeSphere = 0, kShapeBox = 1, kShapeDisc = 2;
const uint kFormBillboard = 0, kFormStreak = 1, kFormRibbon = 2;

const uint kLookAdditive = 1;
const uint kLookLit = 2;
const uint kLookSparks = 4;  // Its small particles are splatted.
const uint kLookRibbon = 8;

struct GpuParticleKey {
  vec4 color;  // And alpha.
  vec3 emissive;
  float size;
};

// Within a frame, a particle is identified by its thread's number.
struct GpuEmitter {
  GpuParticleKey keys[8];
  float keyAges[8];  // The last is repeated.
  uvec2 texture;
  uint columns, rows;
  uint form, flags;
  float sizeVariation, softness, wisps, tilt, spin, stretch;
  uint firstThread, endThread;
  // Its ring of flights: where it starts, its length less 1, and the place in it of the first thread.
  uint firstFlight, flightMask, flightPhase;
  uint firstKnown, endKnown;  // The threads whose flights are in it.
  uint unused;
};
SHARED_SIZE(GpuEmitter, 368)

// As ParticleBatch.
struct GpuParticleBatch {
  mat3x4 rows, rowsStep;  // Relative.
  vec3 direction;
  float spread;  // 1 less its cosine.
  vec3 extent;
  uint shape;
  vec3 gravity;
  float drag;
  float speed, speedVariation, lifetime, lifetimeVariation;
  float turbulence, eddiesPerMetre, bounce, friction;  // A bounce below 0 is for no collisions.
  uint firstThread, emitter, firstSerial, seed;
  float firstAge, interval;
  float firstPhase;  // Of the eddies, at the first birth.
  uint firstGiven;   // kNone, unless these are the host's.
};
SHARED_SIZE(GpuParticleBatch, 208)
const float kEddyRadiansPerSecond = 1.5F;

// A sconce::Particle.
struct GivenParticle {
  float position[3], velocity[3];
  float size, angle;
  vec4 color;
  vec3 emissive;
  float age;
};
SHARED_SIZE(GivenParticle, 64)

// A colliding particle's way since its birth or its last bounce. Times are ages.
struct Flight {
  vec3 origin;  // From its place of birth.
  float start;
  vec3 velocity;
  float clearUntil;  // kHuge if it has come to rest.
};
SHARED_SIZE(Flight, 32)

struct ParticlePush {
  uint firstThread, endThread, batchCount;
  uint culling;  // A sconce::Culling.
  float stepsPerNit;
};

// A particle on the screen, in pixels: a band between two ends, each of which is cut across its tangent.
struct Sprite {
  vec4 ends, tangents;
  vec2 halfWidths, distances;
  vec3 albedo;
  float softness;
  vec3 emissive;
  float wisps;
  vec2 alphas, glows;  // At its ends. The second scales the emission.
  vec2 along;          // The texture's coordinate there.
  float lifeShare;
  uint hash;
  uvec2 texture;
  uint book;  // Columns, and in the upper half rows.
  uint flags;
  vec4 bounds;
  // Its grid of light probes.
  vec2 firstProbePoint;
  float probeSpacing;
  uint firstProbe;
  uvec2 probeCounts;
  uint thread;
  uint placeInBucket;
};
SHARED_SIZE(Sprite, 176)

const uint kMaxSprites = 65536, kMaxLargeSparks = 16384;
const uint kMaxProbes = 131072;
const uint kProbeLevels = 8;  // Of coarseness. Beyond the last a sprite has one probe.
const uint kProbeLanes = 8, kProbesPerGroup = 8;
const uint kDepthBuckets = 1024;

struct SpriteWork {
  uvec3 spriteGroups;
  uint spriteCount;
  uvec3 probeGroups;
  uint probeCount;
  uint largeSparks, coarseness;
  uint probeDemand[kProbeLevels];
  uint buckets[kDepthBuckets + 1];  // Their lengths, and then their starts.
};

struct SpritePush {
  uint maskWords;
  uint hasFragments;
  uint gathered;  // The probes hold bounce light. Otherwise they get ambient light.
  uint fogShift;
};

SHARED_END
#endif
