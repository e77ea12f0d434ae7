#include "core/emitter_presets.hpp"

#include <numbers>

namespace sconce {
namespace {

constexpr float kAllAround = std::numbers::pi_v<float>;

EmitterDesc firePreset() {
  return {.rate = 110,
          .warmUp = 2,
          .motion = {.shape = EmitterShape::kDisc,
                     .extent = {0.17F, 0, 0.17F},
                     .spread = 0.3F,
                     .speed = 0.35F,
                     .speedVariation = 0.5F,
                     .lifetime = 0.7F,
                     .lifetimeVariation = 0.35F,
                     .gravity = {0, 2.6F, 0},
                     .drag = 0.8F,
                     .turbulence = 0.09F,
                     .turbulenceSize = 0.45F},
          .look = {.form = ParticleForm::kStreak,
                   .keys = {{.size = 0.16F, .alpha = 0, .emissive = {9, 5, 1.4F}},
                            {.age = 0.15F, .size = 0.26F, .alpha = 0.6F, .emissive = {14, 5, 0.7F}},
                            {.age = 0.55F, .size = 0.19F, .alpha = 0.5F, .emissive = {10, 2, 0.15F}},
                            {.age = 1, .size = 0.05F, .alpha = 0, .emissive = {4, 0.35F, 0.02F}}},
                   .sizeVariation = 0.3F,
                   .additive = true,
                   .softness = 0.06F,
                   .wisps = 1,
                   .stretch = 0.13F}};
}

EmitterDesc smokePreset() {
  constexpr Color kSoot{0.45F, 0.44F, 0.43F}, kHaze{0.75F, 0.75F, 0.77F};
  return {.rate = 12,
          .warmUp = 8,
          .motion = {.shape = EmitterShape::kDisc,
                     .extent = {0.12F, 0, 0.12F},
                     .spread = 0.25F,
                     .speed = 0.7F,
                     .speedVariation = 0.3F,
                     .lifetime = 5,
                     .lifetimeVariation = 0.25F,
                     .gravity = {0, 0.3F, 0},
                     .drag = 0.7F,
                     .turbulence = 0.35F,
                     .turbulenceSize = 1.6F},
          .look = {.keys = {{.size = 0.3F, .color = kSoot, .alpha = 0},
                            {.age = 0.08F, .size = 0.55F, .color = kSoot, .alpha = 0.55F},
                            {.age = 0.5F, .size = 1.3F, .color = kHaze, .alpha = 0.25F},
                            {.age = 1, .size = 2, .color = kHaze, .alpha = 0}},
                   .sizeVariation = 0.25F,
                   .softness = 0.3F,
                   .wisps = 0.9F,
                   .tilt = kAllAround,
                   .spin = 0.4F}};
}

EmitterDesc sparksPreset() {
  return {.rate = 200,
          .warmUp = 2,
          .motion = {.spread = 0.6F,
                     .speed = 4,
                     .speedVariation = 0.6F,
                     .lifetime = 1.2F,
                     .lifetimeVariation = 0.5F,
                     .gravity = {0, -9.81F, 0},
                     .drag = 0.5F,
                     .collides = true},
          .look = {.form = ParticleForm::kStreak,
                   .keys = {{.size = 0.007F, .emissive = {300, 180, 70}},
                            {.age = 0.5F, .size = 0.006F, .emissive = {120, 36, 4}},
                            {.age = 1, .size = 0.004F, .alpha = 0, .emissive = {20, 2, 0.1F}}},
                   .sizeVariation = 0.4F,
                   .additive = true,
                   .softness = 0}};
}

EmitterDesc dustPreset() {
  constexpr float kMote = 0.012F;
  return {.rate = 250,
          .warmUp = 12,
          .motion = {.shape = EmitterShape::kBox,
                     .extent = {1, 1, 1},
                     .spread = kAllAround,
                     .speed = 0.02F,
                     .speedVariation = 1,
                     .lifetime = 8,
                     .lifetimeVariation = 0.4F,
                     .turbulence = 0.12F,
                     .turbulenceSize = 2},
          .look = {.keys = {{.size = kMote, .alpha = 0},
                            {.age = 0.2F, .size = kMote},
                            {.age = 0.8F, .size = kMote},
                            {.age = 1, .size = kMote, .alpha = 0}},
                   .sizeVariation = 0.5F,
                   .softness = 0.02F}};
}

}  // namespace

EmitterDesc scaledPreset(EmitterPreset preset, float scale) {
  EmitterDesc desc = preset == EmitterPreset::kFire     ? firePreset()
                     : preset == EmitterPreset::kSmoke  ? smokePreset()
                     : preset == EmitterPreset::kSparks ? sparksPreset()
                                                        : dustPreset();
  ParticleMotion& motion = desc.motion;
  motion.extent = motion.extent * scale;
  motion.gravity = motion.gravity * scale;
  for (float* length : {&motion.speed, &motion.turbulence, &motion.turbulenceSize, &desc.look.softness})
    *length *= scale;
  for (ParticleKey& key : desc.look.keys) key.size *= scale;
  return desc;
}

}  // namespace sconce
