#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include <sconce/export.hpp>
#include <sconce/layers.hpp>
#include <sconce/math.hpp>

// A variation is the share by which a number may be larger or smaller for any one particle, from 0 to 1.

namespace sconce {

/// Where particles start. A disc lies across the Y axis.
enum class EmitterShape { kSphere, kBox, kDisc };

/// How particles start and move. Each keeps what was set at its birth.
struct ParticleMotion {
  EmitterShape shape = EmitterShape::kSphere;
  Vec3 extent = {};                           ///< Half the shape's size, in the emitter's space. 0 is a point.
  Vec3 direction{0, 1, 0};                    ///< In the emitter's space; any length but 0.
  float spread = 0;                           ///< Radians from that, up to pi for all around.
  float speed = 1, speedVariation = 0;        ///< Metres a second.
  float lifetime = 1, lifetimeVariation = 0;  ///< Seconds, up to 600.

  Vec3 gravity = {};         ///< Metres a second squared, in world space. For a wind, add its velocity times the drag.
  float drag = 0;            ///< Speed is times exp(-drag * seconds).
  float turbulence = 0;      ///< About how many metres eddies have carried a particle by the end of its life.
  float turbulenceSize = 1;  ///< Metres from one eddy to the next.

  bool collides = false;  ///< With all surfaces, seen or not.
  float bounce = 0.4F;    ///< The share of its speed towards one that a particle keeps. A slow one comes to rest.
  float friction = 0.2F;  ///< The share of its speed along it that it loses.

  bool operator==(const ParticleMotion&) const = default;
};

/// A square that faces the camera; a streak along the particle's velocity; or a band from each to the next.
enum class ParticleForm { kBillboard, kStreak, kRibbon };

/// How particles look at one age. Between two keys they change evenly.
struct ParticleKey {
  float age = 0;            ///< A share of the lifetime, from 0 to 1.
  float size = 0.1F;        ///< Metres across.
  Color color = {};         ///< The share of light that it scatters, from 0 to 1.
  float alpha = 1;          ///< In its middle.
  Color emissive{0, 0, 0};  ///< Nits.

  bool operator==(const ParticleKey&) const = default;
};

/// How particles are drawn. A change shows on all of them at once.
struct ParticleLook {
  ParticleForm form = ParticleForm::kBillboard;
  std::vector<ParticleKey> keys = {{}};  ///< From 1 to 8, in order of age.
  float sizeVariation = 0;
  bool additive = false;      ///< They glow, and neither hide anything nor take light.
  float softness = 0.2F;      ///< Metres before a surface over which they fade out.
  float wisps = 0;            ///< How ragged they are if they have no texture, from 0 to 1.
  float tilt = 0;             ///< The most radians by which a billboard starts turned, either way.
  float spin = 0;             ///< Likewise, in each second.
  float stretch = 0.02F;      ///< Seconds: a streak's length is its speed times this.
  int columns = 1, rows = 1;  ///< Of the texture's flip-book, which plays once in a lifetime.
  LayerMask layers = kWorldLayer;

  bool operator==(const ParticleLook&) const = default;
};

/// An emitter's times count from when it was added.
struct EmitterDesc {
  float rate = 0;           ///< Particles a second.
  std::uint32_t burst = 0;  ///< Particles at its start,
  float burstInterval = 0;  ///< and again after each so many seconds: at least 0.01, or 0 for never.
  float duration = std::numeric_limits<float>::infinity();  ///< Seconds after which both stop.
  float warmUp = 0;        ///< It starts as if it had been added so many seconds before.
  std::uint32_t seed = 0;  ///< The same seed gives the same particles.
  ParticleMotion motion = {};
  ParticleLook look = {};

  bool operator==(const EmitterDesc&) const = default;
};

/// One that the host has simulated, in world space. The rest of its look is the emitter's.
struct Particle {
  Vec3 position = {};
  Vec3 velocity = {};  ///< For a streak.
  float size = 0.1F;
  float angle = 0;  ///< Radians, anticlockwise.
  Color color = {};
  float alpha = 1;
  Color emissive{0, 0, 0};
  float age = 0;  ///< From 0 to 1, for the flip-book.
};

enum class EmitterPreset { kFire, kSmoke, kSparks, kDust };

/// A start for editing. At a `scale` of 1 it is a camp fire, its smoke, a grinder's sparks or the motes of a room.
[[nodiscard]] SCONCE_API EmitterDesc emitterPreset(EmitterPreset preset, float scale = 1);

}  // namespace sconce
