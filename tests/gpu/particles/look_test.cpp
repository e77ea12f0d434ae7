#include "gpu/particles/particle_test.hpp"
#include "support/painting.hpp"

namespace sconce::test {
namespace {

TEST_F(Particles, ChangeOverTheirLivesAndAreTheSameSplattedOrAsSprites) {
  scene.addEmitter({.burst = 1,
                    .motion = {.speed = 0, .lifetime = 4},
                    .look = {.keys = {{.size = 0.4F, .emissive = {4, 0, 0}},
                                      {.age = 0.5F, .size = 3.6F, .alpha = 0.5F, .emissive = {0, 4, 0}},
                                      {.age = 1, .size = 0}},
                             .additive = true}});
  for (const float share : {0.25F, 0.5F, 0.75F}) {
    const HdrImage image = play(0.5, 1);
    const float radius = 2 + 16 * share, alpha = 1 - share / 2;
    EXPECT_TRUE(sameColor(radianceAt(image, {}), glm::vec3(1 - share, share, 0) * (4 * alpha)));
    EXPECT_NEAR(meanOf(image) * 65 * 49 * 3, 4 * alpha * kPi / 3 * radius * radius, 0.02 * radius * radius) << share;
  }
}

TEST_F(Particles, AStreakLiesAlongItsWayAndARibbonHasNoSeams) {
  ParticleLook look = spark();
  look.form = ParticleForm::kStreak;
  look.stretch = 0.5F;
  const Emitter streak =
      addGiven({{.position = {1, 1, 0}, .velocity = {4, 2, 0}, .size = 0.4F, .emissive = {1, 1, 1}}}, look);
  const HdrImage streaked = draw();
  EXPECT_LT(glm::distance(centroidOf(streaked), {0, 0.5F}), 0.01);
  EXPECT_NEAR(radianceAt(streaked, {-0.6F, 0.2F, 0}).g, 1, 0.01);
  streak.remove();

  look.form = ParticleForm::kRibbon;
  std::vector<Particle> arc;
  for (int i = 0; i <= 12; ++i)
    arc.push_back(
        {.position = Vec3{std::cos(0.25F * i), std::sin(0.25F * i), 0} * 1.8F, .size = 1, .emissive = {1, 1, 1}});
  addGiven(arc, look);
  const HdrImage band = draw();
  EXPECT_LE(largestOf(band), 1.001);
  for (int i = 1; i < 60; ++i)
    EXPECT_GT(radianceAt(band, Vec3{std::cos(0.05F * i), std::sin(0.05F * i), 0} * 1.8F).g, 0.93) << i;
  EXPECT_EQ(radianceAt(band, {0, 0.5F, 0}).g, 0);
}

TEST_F(Particles, AFlipBookBlendsItsFramesAndStandsUpright) {
  const Emitter emitter = scene.addEmitter(
      {.burst = 1,
       .motion = {.speed = 0, .lifetime = 3},
       .look = {.keys = {{.size = 3, .color = {0, 0, 0}, .emissive = {1, 1, 1}}}, .columns = 2, .rows = 2}});
  emitter.setTexture(addTexture(paint({32, 32}, [](int x, int y) {
    const int frame = x / 16 + y / 16 * 2;
    return glm::ivec4(frame == 0 ? 255 : 0, frame == 1 ? 255 : 0, frame == 2 ? 255 : 0,
                      x % 16 < 8 && y % 16 < 8 ? 255 : 0);
  })));
  const Vec3 topLeft{-0.8F, 0.8F, 0};
  const HdrImage first = draw();
  EXPECT_TRUE(sameColor(radianceAt(first, topLeft), {1, 0, 0}));
  EXPECT_EQ(radianceAt(first, {0.8F, 0.8F, 0}).r + radianceAt(first, {-0.8F, -0.8F, 0}).r, 0);
  EXPECT_TRUE(sameColor(radianceAt(play(1.25, 1), topLeft), {0, 0.75F, 0.25F}));
}

TEST_F(Particles, FadeBeforeASurfaceAndAreHiddenBehindIt) {
  addQuad({}, {9, 0, 0}, {0, 9, 0}, glowing({0, 0, 0}));
  for (const float width : {0.4F, 3.F}) {
    const Emitter emitter = scene.addEmitter({.look = {.additive = true, .softness = 0.4F}});
    for (const auto& [z, share] : {std::pair{1.F, 1.F}, {0.3F, 0.75F}, {-0.1F, 0.F}}) {
      emitter.setParticles(std::vector<Particle>{{.position = {0, 0, z}, .size = width, .emissive = {1, 1, 1}}});
      EXPECT_NEAR(radianceAt(draw(), {}).g, share, 0.01) << width << ' ' << z;
    }
    emitter.remove();
  }
}

TEST_F(Particles, SortWithGlassAndWithEachOther) {
  addQuad({0, 0, -9}, {9, 0, 0}, {0, 9, 0}, glowing({0, 0, 8}));
  addQuad({}, {9, 0, 0}, {0, 9, 0},
          {.baseColor = {0.5F, 0.5F, 0.5F}, .roughness = 0, .specular = 0, .transmission = 1});
  const auto puff = [](float z, Color nits) {
    return Particle{.position = {0, 0, z}, .size = 3, .color = {0, 0, 0}, .alpha = 0.5F, .emissive = nits};
  };
  addGiven({puff(-2, {0, 8, 0}), puff(1, {8, 0, 0}), puff(-1, {0, 0, 0})});
  const glm::vec3 expected(4, 0.5F * 0.5F * 0.5F * 4, 8.F / 16);
  EXPECT_TRUE(sameColor(radianceAt(draw(), {}), expected, 0.005F));
  // A spark behind them all is dimmed by all, and one before them by none.
  addGiven({{.position = {0, 0, -5}, .size = 0.4F, .emissive = {0, 16, 0}},
            {.position = {0, 0, 3}, .size = 0.4F, .emissive = {0, 0, 2}}},
           spark());
  EXPECT_TRUE(sameColor(radianceAt(draw(), {}), expected + glm::vec3(0, 1, 2), 0.005F));
}

TEST_F(Particles, ThousandsOfLayersKeepTheirOrderAndCoverABackground) {
  std::vector<Particle> puffs;
  for (int i = 0; i < 9000; ++i) {
    const int depth = i * 7 % 9000;
    puffs.push_back({.position = {0, 0, -0.001F * depth},
                     .size = 0.4F,
                     .color = {0, 0, 0},
                     .alpha = 2e-4F,
                     .emissive = depth < 4500 ? Color{1, 0, 0} : Color{0, 1, 0}});
  }
  addGiven(puffs);
  configure("transparent_background=on exposure=20");
  const float through = std::exp(-0.9F);
  EXPECT_TRUE(sameColor(radianceAt(draw(), {}), {1 - through, through * (1 - through), 0}));
  EXPECT_NEAR(view().picture().rgba[4 * (24 * 65 + 32) + 3], 255 * (1 - through * through), 2);
}

TEST_F(Particles, SmokeScattersEachLightThatReachesIt) {
  const Emitter smoke = addGiven({{.size = 4, .color = {0.8F, 0.8F, 0.8F}, .alpha = 0.5F}});
  const auto luxIn = [&](const HdrImage& image) { return radianceAt(image, {}).g * 4 * kPi / 0.4F; };
  addPointLight({0, 3, 0}, 90, 1000);
  scene.addLight({.type = LightType::kDirectional, .transform = lookAt({-1, 0, 0}, {}), .intensity = 3});
  EXPECT_NEAR(luxIn(draw()), 13, 0.1);
  addQuad({0, 2.8F, 0}, {1, 0, 0}, {0, 0, 1});
  EXPECT_NEAR(luxIn(draw()), 3, 0.03);
  configure("ambient=2");
  EXPECT_NEAR(luxIn(draw()), 3 + 8 * kPi, 0.3);

  configure({});
  for (int i = 0; i < 200; ++i) addPointLight(Vec3{std::cos(0.1F * i), 0, std::sin(0.1F * i)} * 4, 1.6F, 1000);
  std::vector<Particle> specks(100, {.size = 0.4F, .color = {0.8F, 0.8F, 0.8F}, .alpha = 5e-4F});
  smoke.setParticles(specks);
  EXPECT_NEAR(10 * luxIn(draw()), 23 * 0.975, 1.5) << "a crowd is sampled, and keeps its light";
}

TEST_F(Particles, AreFoggedByTheirDistance) {
  configure("fog_density=0.2 fog_albedo=0");
  addGiven({{.position = {-1.5F, 0, 0}, .size = 3, .emissive = {1, 1, 1}},
            {.position = {1.5F, 0, 2}, .size = 0.4F, .emissive = {1, 1, 1}}},
           spark());
  const HdrImage image = draw();
  EXPECT_NEAR(radianceAt(image, {-1.5F, 0, 0}).g, std::exp(-0.2F * (5 - camera.lens().nearPlane)), 0.005);
  EXPECT_NEAR(radianceAt(image, {1.5F, 0, 0}).g, std::exp(-0.2F * (3 - camera.lens().nearPlane)), 0.005);
}

TEST_F(Particles, SmokeInASealedRoomIsBlackAndNoFireShowsThroughItsWall) {
  camera.setLens({});
  look({0.5F, 0, 1.8F}, {0.8F, 0, 0});
  add(roomMesh({-1, -1, -2}, {1, 1, 2}), {.roughness = 1, .doubleSided = true});
  addPointLight({1.3F, 0, 0}, 1e4F, 100);
  scene.addLight({.type = LightType::kDirectional, .transform = lookAt({1, 1, 0}, {}), .intensity = 1e4F});
  scene.addEmitter(emitterPreset(EmitterPreset::kSmoke, 2), {.position = {0.8F, -0.9F, 0}});
  addGiven({{.position = {1.05F, 0, -0.5F}, .size = 3, .emissive = {9, 9, 9}},
            {.position = {0.99F, 0.2F, 0.5F}, .size = 2}});
  for (const char* settings : {"", "gi=on ambient=100"}) {
    configure(settings);
    EXPECT_EQ(largestOf(play(0.1, 3)), 0) << settings;
    EXPECT_GT(statistics().particlesDrawn, 10U);
  }
}

TEST_F(Particles, SmokeTakesBounceLight) {
  camera.setLens({});
  look({0, 0, 1}, {});
  Surface walls = glowing({2, 2, 2});
  walls.doubleSided = true;
  add(roomMesh({-2, -2, -2}, {2, 2, 2}), walls);
  addGiven({{.size = 1, .color = {0.25F, 0.25F, 0.25F}}});
  configure("gi=on");
  EXPECT_NEAR(radianceAt(draw(), {}).g, 0.5, 0.04);
}

}  // namespace
}  // namespace sconce::test
