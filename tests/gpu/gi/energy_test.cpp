#include <random>

#include "gpu/gi/gi_test.hpp"

namespace sconce::test {
namespace {

using BounceEnergy = GiTest;

TEST_F(BounceEnergy, AGlowingRoomSumsTheWholeSeries) {
  const Material walls = add(roomMesh({-3, 0, -3}, {3, 3, 3})).material();
  // A slot of 10 cm.
  for (const float x : {-1.1F, 0.F}) scene.addInstance(addMesh(boxMesh({x, 0, -3}, {x + 1, 2, -2})), walls);
  look({0, 1.5F, 2}, {0, 1, -3});
  for (const float albedo : {0.5F, 0.8F, 0.9F}) {
    walls.setSurface(matte(albedo, 1));
    view().cut();
    EXPECT_TRUE(allNear(draw(), 1 / (1 - albedo), 0.1F));
    EXPECT_TRUE(allNear(drawFor(8), 1 / (1 - albedo), 0.1F));
  }
  walls.setSurface(matte(1, 1));
  EXPECT_LT(largestOf(drawFor(60)), 60);
}

TEST_F(BounceEnergy, BoxesThatCutThroughEachOtherLoseNone) {
  const Material material = add(roomMesh({-3, 0, -3}, {3, 3, 3}), matte(0.8F, 1)).material();
  const Mesh box = addMesh(boxMesh({-0.2F, -0.2F, -0.2F}, {0.2F, 0.2F, 0.2F}));
  std::mt19937 random(3);
  std::uniform_real_distribution<float> any(-1, 1);
  for (int i = 0; i < 200; ++i) {
    scene.addInstance(box, material,
                      {{2.5F * any(random), 1.3F + any(random), any(random) - 1.5F},
                       rotationAbout({any(random), any(random), 1}, 3 * any(random))});
  }
  look({0, 1.5F, 2}, {0, 1, -3});
  const HdrImage settled = drawFor(40);
  EXPECT_TRUE(allNear(settled, 5, 0.1F));
  EXPECT_NEAR(meanOf(settled), 5, 0.1);
}

TEST_F(BounceEnergy, AHollowSphereIsHalfIndirectAnywhere) {
  for (const Vec3 center : {Vec3{}, Vec3{1e4F, 200, 0}}) {
    addLitSphere(0.5F, center);
    EXPECT_TRUE(allNear(draw(), 25 / kPi, 0.1F));
    EXPECT_TRUE(allNear(drawFor(12), 25 / kPi, 0.03F));
  }
}

TEST_F(BounceEnergy, ANarrowBeamLightsASphereEvenlyAndStilly) {
  size = {129, 97};
  addLitSphere(0.5F).remove();
  constexpr float kCone = 5 * kDegree;
  scene.addLight({.type = LightType::kSpot,
                  .transform = lookAt({}, {0.3F, 0.4F, 1}),
                  .intensity = 1e4F,
                  .range = 40,
                  .innerCone = 0.999F * kCone,
                  .outerCone = kCone});
  // glTF's floor on a cone's scale leaves a ramp of 0.001 in the cosine, which passes a third.
  const float lumens = 1e4F * 2 * kPi * (1 - std::cos(kCone) - 0.001F * 2 / 3);
  const HdrImage settled = drawFor(90);
  EXPECT_NEAR(meanOf(settled) / (0.5F * lumens / (16 * kPi) / kPi), 1, 0.2);  // Few links find the pool.
  EXPECT_TRUE(allNear(settled, meanOf(settled), 0.05F));
  const HdrImage later = drawFor(10);
  for (std::size_t i = 0; i < later.rgb.size(); ++i) ASSERT_NEAR(later.rgb[i] / settled.rgb[i], 1, 0.02);
}

class EmitterOverAFloor : public GiTest {
 protected:
  EmitterOverAFloor() {
    addFloor(40, matte(0.5F));
    lookDown({0, 0.5F, 0}, 0.1F);
  }

  void expectLux(float lux) {
    view().cut();
    EXPECT_TRUE(allNear(drawFor(40), 0.5F * lux / kPi, 0.1F));
    EXPECT_NEAR(meanOf(draw()) * kPi / 0.5F, lux, 0.03 * lux);
  }
};

TEST_F(EmitterOverAFloor, APanelGivesItsFormFactor) {
  const Instance panel = addQuad({}, {0.5F, 0, 0}, {0, 0, 0.5F}, matte(0, 100));
  panel.setPosition({0, 1, 0});
  expectLux(75.2F);
  panel.setPosition({0, 2, 0});
  expectLux(23.1F);
}

TEST_F(EmitterOverAFloor, ATinyBallDoesNotSparkle) {
  addSphere({0, 2, 0}, 0.02F, matte(0, 1e4F));
  for (int frame = 0; frame < 16; ++frame) EXPECT_TRUE(allNear(draw(), 0.5F, 0.1F)) << frame;
  expectLux(3.14F);
}

TEST_F(EmitterOverAFloor, ASkylightShowsItsShareOfTheSky) {
  configure("gi=on ambient=1000");
  MeshDesc roof;
  constexpr int kSides = 48;
  const auto rim = [](int i, float radius) {
    return Vec3{radius * std::cos(2 * kPi * i / kSides), 3, radius * std::sin(2 * kPi * i / kSides)};
  };
  for (int i = 0; i < kSides; ++i) {
    const Vec3 foot = rim(i, 9) - Vec3{0, 4, 0}, nextFoot = rim(i + 1, 9) - Vec3{0, 4, 0};
    roof.positions.insert(roof.positions.end(),
                          {rim(i, 0.5F), rim(i + 1, 0.5F), foot, rim(i + 1, 0.5F), nextFoot, foot});
  }
  add(roof, matte(0));
  expectLux(84.9F);
}

TEST_F(BounceEnergy, ALoneFloorLightsOnlyWhatStandsOnIt) {
  addFloor(2000, matte(0.5F));
  scene.addLight({.type = LightType::kDirectional, .transform = lookAt({0, 1, 0}, {}), .intensity = 1000});
  look({0, 2, 0}, {0, 0, -4});
  camera.setLens({.verticalFov = 0.8F});
  EXPECT_TRUE(allNear(drawFor(3), 500 / kPi, 0.005F));

  const Material patch = addQuad({0, 1, -2}, {0.2F, 0, 0}, {0, 0.2F, 0}, matte(1)).material();
  camera.setLens({.verticalFov = 0.3F});
  look({0, 1, 0}, {0, 1, -2});
  view().cut();
  EXPECT_NEAR(radianceAt(drawFor(8), {0, 1, -2}).g * kPi, 250, 10);
  patch.setSurface(matte(0));
  EXPECT_EQ(radianceAt(draw(), {0, 1, -2}).g, 0);
}

TEST_F(BounceEnergy, AWallIsAsBrightWithTheWindowInTheFrameOrOut) {
  configure("gi=auto ambient=auto");
  addFloor(8, matte(0.5F));
  addQuad({0, 3, 0}, {4, 0, 0}, {0, 0, 4}, matte(0.5F));
  for (const float x : {-3.F, 3.F}) addQuad({x, 1.5F, 0}, {0, 0, 3}, {0, 1.5F, 0}, matte(0.5F));
  addQuad({0, 1.5F, 3}, {3, 0, 0}, {0, 1.5F, 0}, matte(0.5F));
  for (const float x : {-1.7F, 1.7F}) addQuad({x, 1.5F, -3}, {1.3F, 0, 0}, {0, 1.5F, 0}, matte(0.5F));
  for (const float y : {0.55F, 2.45F}) addQuad({0, y, -3}, {0.4F, 0, 0}, {0, 0.55F, 0}, matte(0.5F));
  addPointLight({1, 1, 1}, 2, 30);
  scene.addLight({.type = LightType::kDirectional, .transform = lookAt({0.2F, 1, 1}, {}), .intensity = 2000});
  constexpr Vec3 kOnWall{-3, 1.5F, -1};
  // Few rays find the window, so one pixel of one frame is too noisy to tell.
  const auto wallWhenLookingAt = [&](Vec3 target) {
    look({1, 1.5F, 2}, target);
    drawFor(12);
    float sum = 0;
    for (int frame = 0; frame < 16; ++frame) {
      const HdrImage image = draw();
      for (const float y : {-0.5F, 0.F, 0.5F}) sum += radianceAt(image, kOnWall + Vec3{0, y, 0}).g;
    }
    return sum;
  };
  const float withWindow = wallWhenLookingAt({-1.7F, 1.5F, -3});
  EXPECT_NEAR(wallWhenLookingAt({-3, 1.5F, 0.5F}) / withWindow, 1, 0.1);
}

TEST_F(BounceEnergy, FarCellsThatSpanHundredsOfLampsLoseNoLight) {
  // A canopy high over a field of small lamps sees only what the field reflects.
  constexpr int kSide = 64;
  constexpr float kSpacing = 2, kHeight = 40, kAlbedo = 0.5F;
  addFloor(kSide * kSpacing, matte(kAlbedo));
  for (int i = 0; i < kSide * kSide; ++i) {
    const int row = i / kSide;
    addPointLight({kSpacing * (i % kSide - 31.5F), 2, kSpacing * (row - 31.5F)}, 10, 5);
  }
  addQuad({0, kHeight, 0}, {1, 0, 0}, {0, 0, 1}, matte(1));
  size = {48, 48};
  look({0, kHeight - 1, 0.01F}, {0, kHeight, 0});
  float lumens = 0;
  constexpr float kStep = 0.01F;
  for (int ring = 0; ring < 500; ++ring) {
    const float radius = (ring + 0.5F) * kStep, squared = radius * radius + 4;
    lumens += 10 * std::max(1 - squared * squared / 625, 0.F) * 2 / std::pow(squared, 1.5F) * 2 * kPi * radius * kStep;
  }
  // The form factor of a square that is parallel to a point over its middle.
  const float slope = 0.5F * kSide * kSpacing / kHeight, sine = slope / std::hypot(1.F, slope);
  const float nits = kAlbedo * lumens / (kSpacing * kSpacing) / kPi * 4 / kPi * sine * std::atan(sine);
  drawFor(20);
  float sum = 0;
  for (int frame = 0; frame < 20; ++frame) sum += meanOf(draw()) / 20;
  EXPECT_NEAR(sum / nits, 1, 0.2);
}

TEST_F(BounceEnergy, ATexturedRoomWithManyLampsIsLikeItsPathTracedTwin) {
  add(roomMesh({-3, 0, -3}, {3, 3, 3}), {.baseColor = {0.7F, 0.7F, 0.7F}, .roughness = 0.8F})
      .material()
      .setTexture(TextureSlot::kBaseColor, addTexture({{2, 1}, {255, 120, 90, 255, 120, 200, 255, 255}}));
  addBox({-1.5F, 0, -2}, {-0.3F, 1.4F, -1}, matte(0.6F));
  addSphere({1.2F, 0.6F, -1}, 0.6F, {.metallic = 1, .roughness = 0.25F});
  for (int i = 0; i < 14; ++i) addPointLight({2.4F * std::cos(2.4F * i), 2.5F, 2.4F * std::sin(2.4F * i)}, 5.F + i, 20);
  look({0, 1.6F, 2.5F}, {0, 1, -3});
  size = {48, 36};
  const HdrImage direct = drawTwin(""), image = drawFor(10);
  HdrImage twin = drawTwin("gi=reference");
  for (int i = 0; i < 24; ++i) twinView().draw(camera);
  twin = twinView().radiance();
  EXPECT_GT(meanOf(twin), 1.3F * meanOf(direct));
  EXPECT_NEAR(meanOf(image) / meanOf(twin), 1, 0.03);
  float difference = 0;
  for (std::size_t i = 0; i < twin.rgb.size(); ++i) difference += std::abs(image.rgb[i] - twin.rgb[i]);
  EXPECT_LT(difference / static_cast<float>(twin.rgb.size()), 0.06F * meanOf(twin));
}

}  // namespace
}  // namespace sconce::test
