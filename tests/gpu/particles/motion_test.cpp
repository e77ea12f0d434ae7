#include "gpu/particles/particle_test.hpp"

namespace sconce::test {
namespace {

TEST_F(Particles, FollowTheirClosedFormAtAnyFrameRate) {
  for (const float drag : {0.F, 0.05F, 1.5F}) {
    const glm::vec2 velocity(3, 4), gravity(0, -6), start(-2, -1);
    const float t = 1.1F, kept = 1 - std::exp(-drag * t);
    const glm::vec2 expected = start + (drag == 0 ? velocity * t + gravity * (t * t / 2)
                                                  : (velocity - gravity / drag) * (kept / drag) + gravity * (t / drag));
    for (const int frames : {1, 7}) {
      const Emitter emitter = scene.addEmitter(
          {.burst = 1,
           .motion = {.direction = {3, 4, 0}, .speed = 5, .lifetime = 2, .gravity = {0, -6, 0}, .drag = drag},
           .look = spark()},
          {.position = {start.x, start.y, 0}});
      EXPECT_LT(glm::distance(centroidOf(play(t, frames)), expected), 0.005) << drag << ' ' << frames;
      EXPECT_EQ(statistics().particlesDrawn, 1U);
      EXPECT_EQ(largestOf(play(1, 1)), 0);
      emitter.remove();
    }
  }
}

TEST_F(Particles, BounceByTheirClosedFormAndComeToRest) {
  addQuad({0, -2, 0}, {9, 0, 0}, {0, 0, -9}, glowing({0, 0, 0}));
  // It falls 3.2 m in 0.8 s, and leaves at half of 8 m/s.
  for (const int frames : {1, 3, 25}) {
    const Emitter emitter = scene.addEmitter({.burst = 1,
                                              .motion = {.direction = {1, 0, 0},
                                                         .speed = 2,
                                                         .lifetime = 9,
                                                         .gravity = {0, -10, 0},
                                                         .collides = true,
                                                         .bounce = 0.5F,
                                                         .friction = 0.25F},
                                              .look = spark()},
                                             {.position = {-2, 1.2F, 0}});
    EXPECT_LT(glm::distance(centroidOf(play(1.1, frames)), {-2 + 1.6F + 1.5F * 0.3F, -2 + 4 * 0.3F - 5 * 0.09F}), 0.01)
        << frames;
    const glm::vec2 rest = centroidOf(play(3, 2));
    EXPECT_NEAR(rest.y, -2, 0.01);
    EXPECT_EQ(centroidOf(play(1, 1)), rest);
    emitter.remove();
  }
}

TEST_F(Particles, AreRepeatableBySeedAndNoneLeavesAThinBox) {
  Surface wall = glowing({0, 0, 0});
  wall.doubleSided = false;
  add(roomMesh({-1, -1, -1}, {1, 1, 1}), wall);
  const auto pictureOf = [&](std::uint32_t seed, int frames) {
    const Emitter emitter = scene.addEmitter({.rate = 150,
                                              .seed = seed,
                                              .motion = {.extent = {0.5F, 0.5F, 0.5F},
                                                         .spread = kPi,
                                                         .speed = 6,
                                                         .speedVariation = 0.9F,
                                                         .lifetime = 3,
                                                         .gravity = {0, -9, 0},
                                                         .turbulence = 0.3F,
                                                         .collides = true,
                                                         .bounce = 0.7F},
                                              .look = spark(0.1F)});
    HdrImage image = play(1, frames);
    EXPECT_EQ(statistics().particlesDrawn, 150U);
    emitter.remove();
    return image;
  };
  const HdrImage image = pictureOf(1, 9);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x)
      ASSERT_TRUE(std::max(std::abs(x - 32), std::abs(y - 24)) <= 11 || at(image, {x, y}).g == 0) << x << ' ' << y;
  }
  EXPECT_GT(differingPixels(pictureOf(2, 9), image, 8), 100);
  // Eddies drift with the scene's clock, whose period for them this completes.
  scene.advance(2 * kPi / 1.5 - 2);
  EXPECT_LT(differingPixels(pictureOf(1, 2), image, 8), 12);
}

TEST_F(Particles, FillTheirShapeAndTheirCone) {
  const Emitter emitter = scene.addEmitter(
      {.burst = 4000, .motion = {.shape = EmitterShape::kBox, .extent = {1, 0.5F, 0}, .speed = 0}, .look = spark(0.2F)},
      {.scale = {2, 2, 2}});
  const HdrImage box = draw();
  // A soft disc has a third of the light of a hard one.
  EXPECT_NEAR(meanOf(box) * 65 * 49, 4000 * kPi / 3, 80);
  EXPECT_GT(radianceAt(box, {1.8F, 0.8F, 0}).g, 0);
  EXPECT_EQ(radianceAt(box, {2.3F, 0, 0}).g + radianceAt(box, {0, 1.3F, 0}).g, 0);
  emitter.remove();

  scene.addEmitter({.burst = 4000, .motion = {.spread = kPi / 2, .speed = 2, .lifetime = 2}, .look = spark(0.2F)});
  EXPECT_LT(glm::distance(centroidOf(play(1, 1)), {0, 1}), 0.05) << "the middle of a hemisphere's shell";
}

TEST_F(Particles, TheOldestGiveWayToTheBudget) {
  const Emitter emitter =
      scene.addEmitter({.motion = {.speed = 0, .lifetime = 9}, .look = spark()}, {.position = {-1, 0, 0}});
  emitter.burst(30);
  scene.advance(1);
  emitter.setPosition({1, 0, 0});
  emitter.burst(30);
  configure("max_particles=40");
  const HdrImage image = draw();
  EXPECT_NEAR(radianceAt(image, {-1, 0, 0}).g, 10, 0.01);
  EXPECT_NEAR(radianceAt(image, {1, 0, 0}).g, 30, 0.01);
  EXPECT_EQ(statistics().particlesDropped, 20U);

  emitter.node().setVisible(false);
  EXPECT_EQ(largestOf(draw()), 0);
  for (const PassTime& pass : statistics().passes) EXPECT_TRUE(pass.name != "particles" && pass.name != "sparks");
}

}  // namespace
}  // namespace sconce::test
