#include <gmock/gmock.h>

#include <random>

#include "render/passes/particles/particle_budget.hpp"
#include "scene/access.hpp"

namespace sconce::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

const EmitterRecord& recordOf(const Scene& scene, const Emitter& emitter) {
  static_cast<void>(emitter.particleCount());
  return SceneAccess::stateOf(scene)->data.emitters.at(emitter.index());
}

/// Each kept particle's birth, by its serial number.
std::map<std::uint64_t, double> birthsOf(const EmitterRecord& record) {
  std::map<std::uint64_t, double> births;
  for (const ParticleBatch& batch : record.batches) {
    for (std::uint64_t i = 0; i < batch.count; ++i)
      births[batch.firstSerial + i] = batch.firstBirth + static_cast<double>(i) * batch.interval;
  }
  return births;
}

TEST(Emitters, GiveTheSameBirthsAtAnyFrameRate) {
  std::mt19937 random(3);
  const auto birthsAfter = [&](int steps) {
    Scene scene;
    const Emitter emitter = scene.addEmitter(
        {.rate = 37, .burst = 5, .burstInterval = 0.31F, .warmUp = 0.2F, .motion = {.lifetime = 1.5F}});
    for (int step = 1; step <= steps; ++step) {
      const double until = 5.0 * (step - (step < steps ? std::uniform_real_distribution(0.0, 0.9)(random) : 0)) / steps;
      scene.advance(until - scene.time());
      recordOf(scene, emitter);
    }
    return birthsOf(recordOf(scene, emitter));
  };
  const auto once = birthsAfter(1);
  EXPECT_NEAR(once.size(), 1.5 * (37 + 5 / 0.31), 5);
  for (const int steps : {7, 60, 999}) {
    const auto often = birthsAfter(steps);
    ASSERT_EQ(often.size(), once.size()) << steps;
    for (const auto& [serial, birth] : once) EXPECT_NEAR(often.at(serial), birth, 1e-9);
  }
}

TEST(Emitters, StopAfterTheirDurationAndTheirParticlesDie) {
  Scene scene;
  const Emitter emitter = scene.addEmitter({.rate = 100, .burst = 7, .duration = 0.5F, .motion = {.lifetime = 2}});
  EXPECT_EQ(emitter.particleCount(), 7U);
  scene.advance(1);
  EXPECT_EQ(emitter.particleCount(), 57U);
  emitter.burst(3);
  scene.advance(1.6);
  EXPECT_EQ(emitter.particleCount(), 3U);
  scene.advance(1e9);
  EXPECT_EQ(emitter.particleCount(), 0U);
}

TEST(Emitters, KeepOneBatchWhileStillAndSpreadBirthsAlongAMove) {
  Scene scene;
  const Emitter emitter = scene.addEmitter({.rate = 1000});
  for (int frame = 0; frame < 200; ++frame) {
    scene.advance(0.01);
    ASSERT_EQ(recordOf(scene, emitter).batches.size(), 1U);
  }
  scene.advance(0.01);
  emitter.setPosition({10, 0, 0});
  const ParticleBatch last = recordOf(scene, emitter).batches.back();
  EXPECT_EQ(last.count, 10U);
  EXPECT_NEAR(last.place[3].x, 0.5, 1e-3);
  EXPECT_NEAR(last.placeStep[3].x, 1, 1e-3);
}

TEST(Emitters, AChangeLeavesTheLivingAsTheyWere) {
  Scene scene;
  EmitterDesc desc{.rate = 10, .motion = {.speed = 2, .lifetime = 9}};
  const Emitter emitter = scene.addEmitter(desc);
  scene.advance(1);
  desc.rate = 100;
  desc.motion.speed = 5;
  emitter.setDesc(desc);
  scene.advance(1);
  const EmitterRecord& record = recordOf(scene, emitter);
  EXPECT_EQ(record.emittedCount(), 110U);
  EXPECT_EQ(record.batches.front().motion.speed, 2);
  EXPECT_EQ(record.batches.back().motion.speed, 5);
  EXPECT_EQ(emitter.desc(), desc);
}

TEST(Emitters, AreRefusedByName) {
  Scene scene;
  const auto refusal = [&](const EmitterDesc& desc, const char* name) {
    EXPECT_THAT([&] { scene.addEmitter(desc); }, ThrowsMessage<Error>(HasSubstr(name)));
  };
  refusal({.rate = -1}, "rate");
  refusal({.burstInterval = 1e-4F}, "burstInterval");
  refusal({.duration = NAN}, "duration");
  refusal({.motion = {.direction = {}}}, "direction");
  refusal({.motion = {.lifetime = 0}}, "lifetime");
  refusal({.motion = {.gravity = {0, INFINITY, 0}}}, "gravity");
  refusal({.motion = {.bounce = 2}}, "bounce");
  refusal({.look = {.keys = {}}}, "keys");
  refusal({.look = {.keys = {{.age = 0.5F}, {.age = 0.2F}}}}, "age");
  refusal({.look = {.columns = 0}}, "columns");
  EXPECT_TRUE(scene.emitters().empty());
  EXPECT_EQ(scene.counts().nodes, 0U);

  const Emitter emitter = scene.addEmitter({});
  const std::vector<Particle> particles{{}, {.alpha = 3}};
  EXPECT_THAT([&] { emitter.setParticles(particles); }, ThrowsMessage<Error>(HasSubstr("particle 1's alpha")));
  EXPECT_EQ(emitter.particleCount(), 0U);
}

TEST(Emitters, PresetsAreValidAtAnyScaleAndATextureInUseStays) {
  Scene scene;
  for (const EmitterPreset preset :
       {EmitterPreset::kFire, EmitterPreset::kSmoke, EmitterPreset::kSparks, EmitterPreset::kDust}) {
    for (const float scale : {0.01F, 1000.F})
      EXPECT_GT(scene.addEmitter(emitterPreset(preset, scale)).particleCount(), 0U);
  }
  const Emitter emitter = scene.emitters().at(0);
  const Texture texture = scene.addTexture({{1, 1}, {1, 2, 3, 4}});
  emitter.setTexture(texture);
  EXPECT_THROW(texture.remove(), Error);
  emitter.remove();
  EXPECT_NO_THROW(texture.remove());
}

TEST(ParticleBudget, LeavesOutTheOldestOfAllEmitters) {
  Scene scene;
  const Emitter stream = scene.addEmitter({.rate = 100, .motion = {.lifetime = 9}}),
                bursts = scene.addEmitter({.motion = {.lifetime = 9}});
  bursts.burst(500);
  scene.advance(1);
  bursts.burst(40);
  scene.advance(1);
  const auto keptOf = [&](std::uint64_t budget) {
    std::vector<render::ParticleRun> runs{{&recordOf(scene, stream), 0, false, 200},
                                          {&recordOf(scene, bursts), 1, false, 540},
                                          {&recordOf(scene, bursts), 1, true, 10}};
    EXPECT_EQ(render::keepNewest(runs, budget), 750 - budget);
    return std::array<std::uint64_t, 3>{runs[0].count, runs[1].count, runs[2].count};
  };
  EXPECT_THAT(keptOf(750), testing::ElementsAre(200, 540, 10));
  EXPECT_THAT(keptOf(300), testing::ElementsAre(200, 90, 10));
  EXPECT_THAT(keptOf(130), testing::ElementsAre(100, 20, 10));
  EXPECT_THAT(keptOf(60), testing::ElementsAre(50, 0, 10));
  EXPECT_THAT(keptOf(4), testing::ElementsAre(0, 0, 4));
}

}  // namespace
}  // namespace sconce::test
