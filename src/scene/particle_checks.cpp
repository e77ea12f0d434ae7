#include "scene/particle_checks.hpp"

#include <cmath>

#include "scene/checks.hpp"
#include "scene/emitter_record.hpp"

namespace sconce {
namespace {

constexpr double kMaxMagnitude = 1e6, kMaxParticleNits = 1e15, kHalfTurn = 3.1416;

void checkComponents(Vec3 vector, std::string_view what, double min) {
  for (const float value : {vector.x, vector.y, vector.z}) checkRange(value, what, min, kMaxMagnitude);
}

void accept(ParticleMotion& motion) {
  checkEnum(motion.shape, EmitterShape::kDisc, "an emitter's shape");
  checkComponents(motion.extent, "an emitter's extent", 0);
  checkComponents(motion.direction, "an emitter's direction", -kMaxMagnitude);
  checkRange(std::hypot(motion.direction.x, motion.direction.y, motion.direction.z),
             "the length of an emitter's direction", 1e-6);
  motion.spread = accepted(motion.spread, "an emitter's spread, in radians,", 0, kHalfTurn);
  motion.speed = accepted(motion.speed, "an emitter's speed", 0, kMaxMagnitude);
  motion.speedVariation = accepted(motion.speedVariation, "an emitter's speedVariation", 0, 1);
  motion.lifetime = accepted(motion.lifetime, "an emitter's lifetime", 1e-3, 600);
  motion.lifetimeVariation = accepted(motion.lifetimeVariation, "an emitter's lifetimeVariation", 0, 1);
  checkComponents(motion.gravity, "an emitter's gravity", -kMaxMagnitude);
  motion.drag = accepted(motion.drag, "an emitter's drag", 0, kMaxMagnitude);
  motion.turbulence = accepted(motion.turbulence, "an emitter's turbulence", 0, kMaxMagnitude);
  motion.turbulenceSize = accepted(motion.turbulenceSize, "an emitter's turbulenceSize", 1e-3, kMaxMagnitude);
  motion.bounce = accepted(motion.bounce, "an emitter's bounce", 0, 1);
  motion.friction = accepted(motion.friction, "an emitter's friction", 0, 1);
}

void accept(ParticleLook& look) {
  checkEnum(look.form, ParticleForm::kRibbon, "an emitter's form");
  checkRange(static_cast<double>(look.keys.size()), "the number of an emitter's keys", 1, kMaxParticleKeys);
  float age = 0;
  for (ParticleKey& key : look.keys) {
    age = key.age = accepted(key.age, "the age of an emitter's key, which follows the one before,", age, 1);
    key.size = accepted(key.size, "the size of an emitter's key", 0, kMaxMagnitude);
    key.color = accepted(key.color, "the color of an emitter's key", 1);
    key.alpha = accepted(key.alpha, "the alpha of an emitter's key", 0, 1);
    key.emissive = accepted(key.emissive, "the emissive of an emitter's key", kMaxParticleNits);
  }
  look.sizeVariation = accepted(look.sizeVariation, "an emitter's sizeVariation", 0, 1);
  look.softness = accepted(look.softness, "an emitter's softness", 0, kMaxMagnitude);
  look.wisps = accepted(look.wisps, "an emitter's wisps", 0, 1);
  look.tilt = accepted(look.tilt, "an emitter's tilt, in radians,", 0, kHalfTurn);
  look.spin = accepted(look.spin, "an emitter's spin", 0, 1000);
  look.stretch = accepted(look.stretch, "an emitter's stretch", 0, 10);
  checkRange(look.columns, "an emitter's columns", 1, 256);
  checkRange(look.rows, "an emitter's rows", 1, 256);
}

void checkParticle(const Particle& particle, const std::string& name) {
  check(particle.position, name + "position");
  checkComponents(particle.velocity, name + "velocity", -kMaxMagnitude);
  checkRange(particle.angle, name + "angle");
  accepted(particle.size, name + "size", 0, kMaxMagnitude);
  accepted(particle.color, name + "color", 1);
  accepted(particle.alpha, name + "alpha", 0, 1);
  accepted(particle.emissive, name + "emissive", kMaxParticleNits);
  accepted(particle.age, name + "age", 0, 1);
}

/// A quick test, which nearly all pass.
bool isPlainlyValid(const Particle& p) {
  const auto within = [](float max, auto... values) { return ((values >= 0 && values <= max) && ...); };
  return std::isfinite(p.position.x + p.position.y + p.position.z + p.angle) &&
         within(kMaxMagnitude, p.size, std::abs(p.velocity.x), std::abs(p.velocity.y), std::abs(p.velocity.z)) &&
         within(1, p.color.r, p.color.g, p.color.b, p.alpha, p.age) &&
         within(static_cast<float>(kMaxParticleNits), p.emissive.r, p.emissive.g, p.emissive.b);
}

}  // namespace

EmitterDesc accepted(EmitterDesc desc) {
  desc.rate = accepted(desc.rate, "an emitter's rate", 0, kMaxBurst);
  checkRange(desc.burst, "an emitter's burst", 0, kMaxBurst);
  if (desc.burstInterval != 0)
    desc.burstInterval = accepted(desc.burstInterval, "an emitter's burstInterval, unless it is 0,", 0.01);
  if (desc.duration != std::numeric_limits<float>::infinity())
    desc.duration = accepted(desc.duration, "an emitter's duration", 0);
  desc.warmUp = accepted(desc.warmUp, "an emitter's warmUp", 0, kMaxMagnitude);
  accept(desc.motion);
  accept(desc.look);
  return desc;
}

void check(std::span<const Particle> particles) {
  for (std::size_t i = 0; i < particles.size(); ++i) {
    if (!isPlainlyValid(particles[i])) checkParticle(particles[i], "particle " + std::to_string(i) + "'s ");
  }
}

}  // namespace sconce
