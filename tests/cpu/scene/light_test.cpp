#include "support/fixtures.hpp"

namespace sconce::fixtures {
namespace {

struct Lights : testing::Test {
  const LightRecord& recordOf(const Light& light) {
    reader.prepare(viewOfAll());
    return reader.data().lights[light.index()];
  }

  Scene scene;
  SceneReader reader{scene};
};

TEST_F(Lights, AreFoundByNameAndShowEveryEdit) {
  scene.addLight({.name = "other"});
  scene.addLight({.name = "torch", .type = LightType::kSpot});
  const Light torch = scene.findLight("torch");
  torch.setColor({1, 0.5F, 0});
  torch.setIntensity(10);
  torch.setRange(4);
  torch.setCone(0.1F, 0.2F);
  torch.setTransform({{1, 2, 3}, turn(kX, -90), {5, 5, 5}});
  const LightRecord record = recordOf(torch);
  EXPECT_EQ(record.intensity, glm::vec3(10, 5, 0));
  EXPECT_EQ(record.position, glm::vec3(1, 2, 3));
  EXPECT_TRUE(near(fromGlm(record.direction), {0, -1, 0}));
  EXPECT_TRUE(record.shining && record.range == 4 && record.innerCone == 0.1F && record.outerCone == 0.2F);

  torch.setEnabled(false);
  EXPECT_FALSE(recordOf(torch).shining);
  torch.setName("lamp");
  EXPECT_FALSE(scene.findLight("torch").valid());
  EXPECT_EQ(scene.findLight("lamp"), torch);
}

TEST_F(Lights, OfADimFileReachAsFarAsABrightOnesUntilACutoffIsSet) {
  // One default lamp of Blender's, as its three lighting modes export it.
  constexpr std::array kCandelas{543.5F, 10.F, 0.796F};
  std::vector<Light> free, ranged;
  for (const float candela : kCandelas) {
    ModelData model = emptyModel();
    model.lights = {{.intensity = candela}, {.intensity = candela, .range = 7}};
    addNode(model, {.name = "free", .light = 0});
    addNode(model, {.name = "ranged", .light = 1});
    const Placement placement = addModel(scene, std::move(model)).place();
    free.push_back(placement.lights().at(0));
    ranged.push_back(placement.lights().at(1));
  }
  for (const Light& light : free) EXPECT_NEAR(light.range(), std::sqrt(543.5F / 0.01F), 0.01);
  for (const Light& light : ranged) EXPECT_EQ(light.range(), 7);
  EXPECT_NEAR(scene.addLight({.intensity = 1}).range(), 10, 1e-4);

  scene.setLightCutoff(0.01F);
  for (const Light& light : free) EXPECT_NEAR(light.range(), std::sqrt(light.intensity() / 0.01F), 0.01);
  for (const Light& light : ranged) EXPECT_EQ(light.range(), 7);
}

TEST_F(Lights, KeepTheirDirectionUnderAScaleOfZero) {
  const Light spot = scene.addLight({.type = LightType::kSpot, .transform = {{}, turn(kY, 90), {0, 0, 0}}});
  EXPECT_TRUE(near(fromGlm(recordOf(spot).direction), {-1, 0, 0}));
}

TEST_F(Lights, OnlyShiningSunsAreListedAndNoneIsInTheOctree) {
  const Light off = scene.addLight({.type = LightType::kDirectional}),
              on = scene.addLight({.type = LightType::kDirectional});
  reader.prepare(viewOfAll());
  off.setEnabled(false);
  EXPECT_EQ(reader.data().directionalLights, std::vector{on.index()});
  EXPECT_EQ(reader.data().lightTree.root, kNone);
  EXPECT_EQ(reader.data().lightCount, 2U);
}

TEST_F(Lights, RangeFollowsFromIntensityAndCutoff) {
  for (int i = 0; i < 200; ++i)
    scene.addLight({.transform = {{10.0F * (i % 20), 0, 10 * std::floor(i / 20.0F)}}, .intensity = 100});
  for (const Light& light : scene.lights()) EXPECT_FLOAT_EQ(recordOf(light).range, 100);
  scene.setLightCutoff(4);
  const Light first = scene.lights().front();
  EXPECT_FLOAT_EQ(recordOf(first).range, 5);
  EXPECT_EQ(scene.query(Sphere{{-4.9F, 0, 0}, 0}).lights, std::vector{first});
  for (const float extreme : {0.0F, 3e38F}) {
    first.setIntensity(extreme);
    EXPECT_TRUE(std::isnormal(recordOf(first).range * recordOf(first).range));
  }
}

TEST_F(Lights, AFadeIsEvenAndStartsFromThePresentColour) {
  const Light light = scene.addLight({.color = {1, 0, 0}, .intensity = 4});
  light.fadeTo({0, 0, 0.25F}, 2);
  scene.advance(1);
  EXPECT_EQ(recordOf(light).intensity, glm::vec3(2, 0, 0.5F));
  EXPECT_FLOAT_EQ(recordOf(light).range, 20) << "one range serves the whole fade";
  light.fadeTo({0, 0.25F, 0}, 2);
  scene.advance(1);
  EXPECT_EQ(light.color(), (Color{0.25F, 0.125F, 0.0625F}));
  scene.advance(5);
  EXPECT_EQ(recordOf(light).intensity, glm::vec3(0, 1, 0));
  EXPECT_FLOAT_EQ(recordOf(light).range, 10);
}

TEST_F(Lights, APulseIsACosineThatLeavesTheRangeAlone) {
  const Light light = scene.addLight({.intensity = 100});
  light.setPulse({.depth = 0.6F, .frequency = 2});
  for (const float expected : {100.0F, 70.0F, 40.0F, 70.0F, 100.0F}) {
    EXPECT_NEAR(recordOf(light).intensity.x, expected, 1e-3);
    EXPECT_FLOAT_EQ(recordOf(light).range, 100);
    scene.advance(0.125);
  }
}

TEST_F(Lights, FlickerDependsOnSeedAndTimeAlone) {
  const auto after = [](int steps, std::uint32_t seed) {
    Scene own;
    const Light light = own.addLight({});
    light.setFlicker({.depth = 0.5F, .seed = seed});
    for (int i = 0; i < steps; ++i) own.advance(3.0 / steps);
    return light.currentIntensity();
  };
  EXPECT_NEAR(after(90, 7), after(432, 7), 1e-6);
  EXPECT_GT(std::abs(after(1, 7) - after(1, 8)), 1e-3);
}

TEST_F(Lights, FlickerIsSmoothAndUsesItsDepth) {
  const Light light = scene.addLight({});
  light.setFlicker({.depth = 0.5F});
  float low = 1, high = 0;
  for (int i = 0; i < 10000; ++i) {
    const float before = light.currentIntensity();
    scene.advance(0.002);
    ASSERT_NEAR(light.currentIntensity(), before, 0.02);
    low = std::min(low, before);
    high = std::max(high, before);
  }
  EXPECT_TRUE(low >= 0.5F && low < 0.6F && high > 0.9F && high <= 1) << low << " to " << high;
}

TEST_F(Lights, ABehaviourIsUpdatedOnlyWhereItCanShow) {
  const Light here = scene.addLight({.range = 5}), there = scene.addLight({.transform = {{100, 0, 0}}, .range = 5});
  for (const Light& light : {here, there}) light.setPulse({.depth = 1});
  reader.prepare(viewOfAll());
  clear(reader.changes());
  scene.advance(0.25);
  reader.prepare(viewAround({}, 10));
  EXPECT_TRUE(reader.changes().lights.contains(here.index()));
  EXPECT_FALSE(reader.changes().lights.contains(there.index()));
  reader.prepare(viewAround({95, 0, 0}, 1));
  EXPECT_NEAR(reader.data().lights[there.index()].intensity.x, 0.5, 1e-6);
}

}  // namespace
}  // namespace sconce::fixtures
