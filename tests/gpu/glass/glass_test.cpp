#include "gpu/support/gpu_test.hpp"

namespace sconce::test {
namespace {

constexpr Surface kClear{.roughness = 0, .transmission = 1};

class Glass : public GpuTest {
 protected:
  Instance addWall(Color nits, float z) { return addQuad({0, 0, z}, {50, 0, 0}, {0, 50, 0}, glowing(nits)); }
  Instance addPane(const Surface& surface, float z, float degrees = 0) {
    return add(quadMesh({}, {1, 0, 0}, {0, 1, 0}), surface, {{0, 0, z}, rotationAbout({0, 1, 0}, degrees * kDegree)});
  }
  glm::vec3 middle() { return radianceAt(draw(), {0, 0, -1}); }

  /// A wall whose radiance rises by 1 nit for each metre to the right of the axis, where it is 1.
  void addRamp(float z) {
    MeshDesc ramp = quadMesh({0, 0, z}, {1, 0, 0}, {0, 1, 0});
    for (const Vec3& position : ramp.positions)
      ramp.colors.push_back(position.x > 0 ? Vec4{1, 1, 1, 1} : Vec4{0, 0, 0, 1});
    add(ramp, {.baseColor = {2, 2, 2}, .unlit = true});
  }

  static float maxRed(const HdrImage& image, auto counts) {
    float most = 0;
    for (int y = 0; y < image.size.height; ++y) {
      for (int x = 0; x < image.size.width; ++x) most = std::max(most, counts(Pixel{x, y}) ? at(image, {x, y}).r : 0);
    }
    return most;
  }
};

TEST_F(Glass, AThinPaneLosesWhatItReflects) {
  addWall({10, 10, 10}, -6);
  const Instance pane = addPane(kClear, -3);
  EXPECT_NEAR(middle().g, 9.6, 0.02);
  pane.setRotation(rotationAbout({0, 1, 0}, 60 * kDegree));
  EXPECT_NEAR(middle().g, 9.3, 0.02);
  pane.material().setSurface({.metallic = 1, .roughness = 0, .transmission = 1});
  EXPECT_EQ(middle().g, 0);
}

TEST_F(Glass, ASlabShiftsBySnellsLaw) {
  camera.setLens({.projection = Projection::kOrthographic, .height = 0.5F, .farPlane = 10});
  addRamp(-5);
  Surface slab{.roughness = 0, .specular = 0, .transmission = 1, .thickness = 0.1F};
  const Instance pane = addPane(slab, -3, 45);
  const float shift = 0.1F * std::sin(45 * kDegree - std::asin(std::sin(45 * kDegree) / 1.5F));
  EXPECT_NEAR(middle().g - 1, -shift, 0.003);

  slab.refractionStrength = 2;
  pane.material().setSurface(slab);
  EXPECT_NEAR(middle().g - 1, -2 * shift, 0.004);

  slab.dispersion = 10;
  pane.material().setSurface(slab);
  const glm::vec3 parted = middle();
  EXPECT_GT(parted.r, parted.g + 0.003F) << "red bends least";
  EXPECT_LT(parted.b, parted.g - 0.003F);

  slab.ior = 1;
  pane.material().setSurface(slab);
  EXPECT_NEAR(middle().g, 1, 0.003);
}

TEST_F(Glass, AbsorptionFollowsThePathInTheWorld) {
  addWall({1, 1, 1}, -6);
  const Instance pane = addPane({.roughness = 0,
                                 .specular = 0,
                                 .transmission = 1,
                                 .thickness = 0.1F,
                                 .attenuationColor = {0.5F, 0.5F, 0.5F},
                                 .attenuationDistance = 0.1F},
                                -3);
  EXPECT_NEAR(middle().g, 0.5, 0.003);
  pane.setTransform({.position = {0, 0, -3}, .scale = {2, 2, 2}});
  EXPECT_NEAR(middle().g, 0.25, 0.003);
}

TEST_F(Glass, NothingInFrontShowsInIt) {
  size = {257, 193};
  addWall({0, 1, 0}, -6);
  addQuad({0.03F, 0, -1}, {0.02F, 0, 0}, {0, 1, 0}, glowing({1, 0, 0}));
  const HdrImage without = draw();
  const Instance ball = addSphere({0, 0, -3}, 0.5F);
  for (const float roughness : {0.F, 0.5F, 1.F}) {
    ball.material().setSurface({.roughness = roughness, .transmission = 1, .thickness = 1});
    const HdrImage with = draw();
    EXPECT_EQ(maxRed(with, [&](Pixel pixel) { return at(without, pixel).r == 0; }), 0) << roughness;
    EXPECT_NEAR(radianceAt(with, {-0.1F, 0, -3}).g, 0.96, 0.01) << roughness;
  }
}

TEST_F(Glass, PanesTintInAnyOrderOfCreation) {
  addWall({1, 1, 1}, -6);
  const std::array<Surface, 3> surfaces{
      Surface{.baseColor = {1, 1, 0}, .roughness = 0, .transmission = 1},
      Surface{.baseColor = {0, 1, 1}, .roughness = 0, .transmission = 1},
      Surface{.baseColor = {0, 0, 0}, .alpha = 0.5F, .emissive = {0, 3, 0}, .alphaMode = AlphaMode::kBlend}};
  std::array order{0, 1, 2};
  do {
    std::vector<Instance> panes;
    for (const int i : order) {
      panes.push_back(addPane(surfaces[i], -2.F - i));
      if (i == 2) panes.back().setPosition({1.2F, 0, -4});
    }
    const HdrImage image = draw();
    EXPECT_TRUE(sameColor(radianceAt(image, {0, 0, -4}), {0, 0.9216F, 0}));
    EXPECT_TRUE(sameColor(radianceAt(image, {0.5F, 0, -4}), {0, 0.9216F * (0.5F + 1.5F), 0}));
    for (const Instance& pane : panes) pane.remove();
  } while (std::next_permutation(order.begin(), order.end()));
}

TEST_F(Glass, EachOfManySlabsBendsAndNoneIsLost) {
  camera.setLens({.projection = Projection::kOrthographic, .height = 1, .farPlane = 30});
  addRamp(-25);
  const Surface slab{.baseColor = {0.9F, 1, 1}, .roughness = 0, .specular = 0, .transmission = 1, .thickness = 0.05F};
  const float shift = 0.05F * std::sin(45 * kDegree - std::asin(std::sin(45 * kDegree) / 1.5F));
  for (int count = 1; count <= 12; ++count) {
    addPane(slab, -1.5F * count, 45);
    const glm::vec3 seen = middle();
    if (count <= 6) {
      EXPECT_NEAR(seen.g - 1, -count * shift, 0.004) << count;
    }
    EXPECT_NEAR(seen.r / seen.g, std::pow(0.9, count), 0.01) << count;
  }
}

TEST_F(Glass, NothingWrapsOrStreaksAtTheEdge) {
  addWall({0, 0, 1}, -6);
  addQuad({-5, 0, -5.9F}, {1.6F, 0, 0}, {0, 9, 0}, glowing({1, 0, 0}));
  addSphere({2.2F, 0, -3}, 0.8F,
            {.roughness = 0, .specular = 0, .transmission = 1, .thickness = 1.6F, .refractionStrength = 3});
  for (const Size viewport : {Size{130, 98}, Size{65, 49}}) {
    size = viewport;
    const HdrImage image = draw();
    ASSERT_EQ(at(image, {0, 5}).r, 1);
    ASSERT_GT(statistics().glassFragments, 100U);
    for (int y = 0; y < size.height; ++y) {
      for (int x = size.width / 2; x < size.width; ++x)
        ASSERT_TRUE(sameColor(at(image, {x, y}), {0, 0, 1})) << x << ' ' << y;
    }
  }
}

TEST_F(Glass, ABulbDoesNotBlackOutItsLight) {
  addFloor(10);
  lookDown({0, 5, 0}, 4);
  addPointLight({0, 1, 0}, 10, 20);
  const float bare = luxAt(draw(), {1, 0, 0});
  addSphere({0, 1, 0}, 0.05F, {.roughness = 0, .transmission = 1, .thickness = 0.1F});
  EXPECT_EQ(luxAt(draw(), {1, 0, 0}), bare);
  EXPECT_GT(bare, 3);
}

TEST_F(Glass, BlendedSurfacesAreLitAndShadowedAsOpaqueOnesAre) {
  const Instance floor = addFloor(6);
  addBox({-0.3F, 0.8F, -0.3F}, {0.3F, 1, 0.3F});
  addPointLight({1, 2, 0}, 10, 20);
  scene.addLight({.type = LightType::kDirectional, .transform = lookAt({0, 1, 1}, {})});
  lookDown({0, 0.5F, 0}, 4);
  HdrImage expected = draw();
  for (float& channel : expected.rgb) channel *= 0.25F;
  for (const AlphaMode mode : {AlphaMode::kBlend, AlphaMode::kAdditive}) {
    floor.material().setSurface({.alpha = 0.25F, .roughness = 1, .alphaMode = mode, .specular = 0});
    // The floor itself no longer casts, which changes how the filter weighs the shadows' edges.
    EXPECT_TRUE(samePicture(draw(), expected, size.width * size.height / 15));
    EXPECT_EQ(statistics().lightsShadowed, 2U);
    EXPECT_LT(luxAt(draw(), {-0.8F, 0, 0}), 0.25F * 0.71F * 1.01F) << "the sun alone lights the box's shadow";
  }
  EXPECT_TRUE(samePicture(draw(), drawTwin()));
}

TEST_F(Glass, GlassShowsAHighlightAndAdditiveSurfacesHideNothing) {
  const LightDesc light{.transform = {.position = {0, 0, -1}}, .intensity = 3, .range = 50};
  scene.addLight(light);
  const Instance pane = addPane({.roughness = 0.3F, .transmission = 1}, -3);
  const Surface reflection{.baseColor = {0, 0, 0}, .roughness = 0.3F};
  EXPECT_TRUE(sameColor(middle(), expectedRadiance(reflection, light, {0, 0, -3}, {0, 0, 1}, {0, 0, 1})));

  addWall({1, 1, 1}, -6);
  pane.material().setSurface(
      {.baseColor = {0, 0, 0}, .alpha = 0.5F, .emissive = {4, 0, 0}, .alphaMode = AlphaMode::kAdditive, .specular = 0});
  EXPECT_TRUE(sameColor(middle(), {3, 1, 1}));
}

TEST_F(Glass, RoughnessBlursWhatIsBehindAndKeepsItsLight) {
  size = {129, 129};
  addQuad({5, 0, -6}, {5, 0, 0}, {0, 9, 0}, glowing({1, 1, 1}));
  const Instance pane = addPane(kClear, -2);
  float before = -1;
  for (const float roughness : {0.F, 0.5F, 0.9F}) {
    pane.material().setSurface({.roughness = roughness, .specular = 0, .transmission = 1});
    const HdrImage image = draw();
    float spilt = 0, total = 0;
    for (int y = 50; y < 80; ++y) {
      for (int x = 34; x < 95; ++x) {
        total += at(image, {x, y}).g;
        spilt += x < 64 ? at(image, {x, y}).g : 0;
      }
    }
    EXPECT_GT(spilt, before);
    EXPECT_NEAR(total / (30 * 61), 0.5, 0.02);
    before = spilt + 5;
  }
}

TEST_F(Glass, AFirstFrameFindsRoomForAllItsFragments) {
  size = {256, 256};
  addWall({1, 1, 1}, -6);
  for (int i = 0; i < 6; ++i)
    addPane({.baseColor = {0.8F, 0.8F, 0.8F}, .roughness = 0, .specular = 0, .transmission = 1}, -0.5F - 0.1F * i);
  const HdrImage image = draw();
  EXPECT_EQ(statistics().glassFragments, 6U * 256 * 256);
  EXPECT_EQ(statistics().glassFragmentsMerged, 0U);
  EXPECT_NEAR(meanOf(image), std::pow(0.8, 6), 0.003);
}

TEST_F(Glass, SurfacesThatAppearAtOnceCoverTheViewEvenlyInThatFrame) {
  size = {160, 90};
  addWall({0, 0, 0}, -9);
  const Node cloud = scene.addNode({.position = {0, 99, 0}});
  const Surface smoke{.alpha = 0.03F, .alphaMode = AlphaMode::kBlend, .unlit = true};
  for (int i = 0; i < 40; ++i) addQuad({0, 0, -2 - 0.1F * i}, {9, 0, 0}, {0, 9, 0}, smoke).attachTo(cloud);
  draw();
  cloud.setPosition({});
  for (const bool merges : {true, false}) {
    for (const float nits : draw().rgb) ASSERT_NEAR(nits, 1 - std::pow(0.97, 40), 0.005);
    EXPECT_EQ(statistics().glassFragments, 40U * 160 * 90);
    EXPECT_EQ(statistics().glassFragmentsMerged > 0, merges) << "there is more room after a frame";
  }
}

TEST_F(Glass, PastTheBudgetFarFragmentsMergeAndNoneIsDropped) {
  size = {80, 64};
  addWall({0, 0, 4}, -9);
  scene.addLight({.type = LightType::kDirectional, .intensity = 3, .castsShadow = false});
  const auto addLayer = [&](const Surface& surface, float z) { addQuad({0, 0, z}, {9, 0, 0}, {0, 9, 0}, surface); };
  addLayer(
      {.baseColor = {0, 0, 0}, .alpha = 0.5F, .emissive = {2, 0, 0}, .alphaMode = AlphaMode::kBlend, .specular = 0},
      -1);
  addLayer({.baseColor = {1, 0.5F, 1}, .roughness = 0, .specular = 0, .transmission = 1}, -1.5F);
  for (int i = 0; i < 12; ++i) {
    addLayer({.baseColor = {0, 0.8F, 0}, .alpha = 0.1F, .roughness = 1, .alphaMode = AlphaMode::kBlend, .specular = 0},
             -2 - 0.2F * i);
    addLayer({.baseColor = {0, 0, 0}, .emissive = {0.1F, 0, 0}, .alphaMode = AlphaMode::kAdditive, .specular = 0},
             -2.1F - 0.2F * i);
  }
  const glm::vec3 exact = middle();
  EXPECT_EQ(statistics().glassFragmentsMerged, 0U);
  for (const char* settings : {"transparency_memory_mb=1", "transparency_memory_mb=1 instancing=off"}) {
    configure(settings);
    const HdrImage merged = draw();
    EXPECT_EQ(statistics().glassFragmentsMerged, 23U * 80 * 64);
    for (int x = 0; x < size.width; ++x) ASSERT_TRUE(sameColor(at(merged, {x, x / 2}), exact, 0.02F)) << settings;
  }
}

TEST_F(Glass, AFragmentListOfAnyLengthDraws) {
  size = {9, 7};
  addWall({0, 1, 0}, -9);
  MeshDesc pile = quadMesh({0, 0, -1}, {9, 0, 0}, {0, 9, 0});
  for (int i = 1; i < 1500; ++i) append(pile, quadMesh({0, 0, -1 - 0.002F * i}, {9, 0, 0}, {0, 9, 0}));
  add(pile,
      {.baseColor = {0, 0, 0}, .alpha = 0.001F, .emissive = {1, 0, 0}, .alphaMode = AlphaMode::kBlend, .specular = 0});
  const float through = std::exp(-1.5F);
  EXPECT_TRUE(sameColor(middle(), {1 - through, through, 0}, 0.02F));
}

}  // namespace
}  // namespace sconce::test
