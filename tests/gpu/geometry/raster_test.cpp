#include "gpu/support/random_level.hpp"
#include "support/fixtures.hpp"
#include "support/painting.hpp"

namespace sconce::test {
namespace {

/// The rasteriser in compute, whose twin is the hardware.
class ComputeRaster : public RandomLevelTest {
 protected:
  ComputeRaster() { configure("raster=compute"); }

  void SetUp() override {
    if (!deviceProfile().int64Atomics) GTEST_SKIP() << "the device has no 64-bit atomics";
  }

  /// The two may round a corner differently, which gives a pixel on an edge, or on a shadow's, to its neighbour.
  testing::AssertionResult drawsLikeHardware(int sparePixels = 8) {
    const HdrImage image = draw();
    if (meanOf(image) == 0) return testing::AssertionFailure() << "the picture is black";
    if (statistics().trianglesDrawnInCompute == 0) return testing::AssertionFailure() << "compute drew nothing";
    const HdrImage twin = drawTwin("raster=hardware");
    if (twinView().statistics().trianglesDrawnInCompute != 0) return testing::AssertionFailure() << "no hardware twin";
    return samePicture(image, twin, sparePixels);
  }

  /// Slopes gently in red and green, so that a wrong coordinate shows and a rounded one does not.
  Texture addRamp(std::uint8_t blue) {
    return addTexture(paint({32, 32}, [blue](int x, int y) { return glm::ivec3(96 + 2 * x, 96 + 2 * y, blue); }));
  }
};

constexpr Surface kGlowingWhite = glowing(1);
constexpr Vec3 kAloft{0, 20, 0};  // Clear of the level's floor.

TEST_F(ComputeRaster, RandomLevelsEqualTheHardwares) {
  size = {161, 97};
  // Some 3,000 pixels lie on edges, and corners are snapped to a 256th of one: about five change sides.
  constexpr int kSpare = 16;
  for (unsigned seed = 0; seed < 4; ++seed) {
    buildLevel(seed, 120, 6);
    EXPECT_TRUE(drawsLikeHardware(kSpare)) << "seed " << seed;
    // Inside the level, where triangles pass behind the eye.
    look(randomPlace(), randomPlace());
    EXPECT_TRUE(drawsLikeHardware(kSpare)) << "seed " << seed << ", from inside";
  }
  lookDown({0, 9, 0}, 9.1F);
  EXPECT_TRUE(drawsLikeHardware());
}

TEST_F(ComputeRaster, OcclusionCullingChangesNoPixel) {
  for (unsigned seed = 0; seed < 3; ++seed) {
    buildLevel(seed, 200, 4);
    draw();
    lookAtRandom();
    const HdrImage image = draw();
    EXPECT_GT(statistics().trianglesDrawnInCompute, 0U);
    EXPECT_TRUE(samePicture(image, drawTwin("raster=compute culling=off"))) << "seed " << seed;
  }
}

TEST_F(ComputeRaster, EachMaterialsTexturesShowOnItsOwnSurfaces) {
  size = {161, 97};
  addPointLight({0.5F, 1, 0}, 30, 20);
  for (int i = 0; i < 6; ++i) {
    const Material material = addQuad({i - 2.5F, 0, -4}, {0.45F, 0, 0.1F * i}, {0, 1.3F, 0}).material();
    material.setTexture(TextureSlot::kBaseColor, addRamp(static_cast<std::uint8_t>(40 * i)));
    if (i % 2 == 1) material.setTexture(TextureSlot::kNormal, addRamp(250));
  }
  EXPECT_TRUE(drawsLikeHardware());
  EXPECT_EQ(statistics().trianglesDrawnInCompute, statistics().trianglesDrawn);
}

TEST_F(ComputeRaster, NoPixelFallsBetweenTriangles) {
  size = {129, 97};
  // Seen from within, a closed mesh covers every pixel: with triangles of all sizes, on both sides of the eye.
  for (const int rings : {3, 40, 200}) {
    Surface inward = kGlowingWhite;
    inward.doubleSided = true;
    const Instance shell = add(sphereMesh(9, rings), inward, {kAloft});
    for (int turn = 0; turn < 4; ++turn) {
      camera.setTransform({kAloft + randomPlace() * 0.5F, randomRotation()});
      EXPECT_EQ(std::ranges::count(draw().rgb, 0.F), 0) << rings << " rings";
      EXPECT_GT(statistics().trianglesDrawnInCompute, 0U);
    }
    shell.remove();
  }
}

TEST_F(ComputeRaster, AFloorFromBehindTheEyeToTheHorizonKeepsItsBorder) {
  size = {129, 97};
  look(kAloft + Vec3{1, 0.2F, 0}, kAloft + Vec3{2, 0.1F, -4});
  for (const float width : {100.F, 1e3F, 1e4F}) {
    // Its one border in view runs under the eye.
    const Instance floor = addQuad(kAloft + Vec3{width, 0, 0}, {width, 0, 0}, {0, 0, -width}, kGlowingWhite);
    EXPECT_TRUE(drawsLikeHardware(1)) << width;
    floor.remove();
  }
}

TEST_F(ComputeRaster, TheNearPlaneCutsTriangles) {
  camera.setLens({.nearPlane = 2});
  addQuad({0, 0, -2}, {1, 0, 0.7F}, {0, 0.6F, 0.1F}, kGlowingWhite);
  EXPECT_TRUE(drawsLikeHardware());
}

TEST_F(ComputeRaster, MoreLargeTrianglesThanItsListHoldsAreAllDrawn) {
  size = {33, 33};
  MeshDesc stack = quadMesh({0, 0, -9}, {5, 0, 0}, {0, 5, 0});
  for (int i = 1; i < 1200; ++i) append(stack, quadMesh({0, 0, 0.005F * i - 9}, {1, 0, 0}, {0, 1.1F, 0}));
  add(stack);
  addPointLight({0, 0, -1}, 10, 20).setCastsShadow(false);
  EXPECT_TRUE(drawsLikeHardware(0));
}

TEST_F(ComputeRaster, MasksHaveTheSameHolesInTrianglesOfAnySize) {
  size = {161, 97};
  Surface masked = kGlowingWhite;
  masked.alphaMode = AlphaMode::kMask;
  const Material material = addMaterial(masked);
  material.setTexture(TextureSlot::kBaseColor, addTexture({{2, 1}, {255, 255, 255, 255, 255, 255, 255, 0}}));
  for (const auto& [x, half] : {std::pair(-1.5F, 1.2F), std::pair(0.5F, 0.3F), std::pair(1.5F, 0.08F)})
    scene.addInstance(addMesh(quadMesh({x, 0, -4}, {half, 0.1F * half, 0.3F * half}, {0, half, 0})), material);
  EXPECT_TRUE(drawsLikeHardware(2));
  EXPECT_EQ(statistics().trianglesDrawnInCompute, statistics().trianglesDrawn);
  const HdrImage image = draw();
  EXPECT_GT(radianceAt(image, {-2.1F, 0, -4.18F}).g, 0.9F);
  EXPECT_EQ(radianceAt(image, {-0.9F, 0, -3.82F}).g, 0);
}

TEST_F(ComputeRaster, AutoDrawsAfterTimingTheHardware) {
  addQuad({0, 0, -2}, {0.5F, 0, 0}, {0, 0.5F, 0}, kGlowingWhite);
  drawWith(makeRenderer(scene, checkedOptions("shadows=off raster=auto"),
                        [](gpu::DeviceProfile& profile) { profile.timesRasteriser = true; }));
  EXPECT_NEAR(radianceAt(draw(), {0, 0, -2}).g, 1, 0.01);
  EXPECT_EQ(statistics().trianglesDrawnInCompute, renderer().deviceInfo().rasterInCompute ? 2U : 0U);
}

TEST_F(ComputeRaster, ItsSurfacesHideGlass) {
  addPointLight({0, 1, 0}, 30, 20);
  addQuad({0, 0, -8}, {9, 0, 0}, {0, 9, 0});
  addQuad({-1, 0, -3}, {1.1F, 0, 0}, {0, 3, 0});
  addQuad({0, 0, -5}, {2, 0, 0}, {0, 1, 0}, {.baseColor = {1, 0, 0}, .roughness = 0, .transmission = 1});
  EXPECT_TRUE(drawsLikeHardware());
}

TEST_F(ComputeRaster, AMovingFigureLeavesTheSameHistory) {
  size = {97, 97};
  addPointLight({1, 3, 3}, 100, 20);
  look({0, 1, 3}, {0, 1, 0});
  ModelData model = fixtures::figure();
  fixtures::addClip(model, "step", {fixtures::moves(fixtures::kHips, {{-1, 1, 0}, {1, 1, 0}})});
  addModel(std::move(model)).place().animator().play("step");
  configure("raster=compute aa=taa");
  for (int frame = 0; frame < 4; ++frame) {
    scene.advance(0.05);
    draw();
    drawTwin("raster=hardware aa=taa");
  }
  EXPECT_GT(statistics().trianglesDrawnInCompute, 0U);
  // Motion that was lost would smear whole limbs.
  const Image picture = view().picture(), twin = twinView().picture();
  const auto close = [](int a, int b) { return std::abs(a - b) <= 8; };
  EXPECT_TRUE(std::ranges::equal(picture.rgba, twin.rgba, close));
}

TEST_F(ComputeRaster, AViewCanChangeItsRasteriserBetweenFrames) {
  buildLevel(5, 60, 4);
  for (const char* raster : {"raster=compute", "raster=hardware", "raster=compute"}) {
    configure(raster);
    EXPECT_TRUE(samePicture(draw(), drawTwin(raster))) << raster;
    EXPECT_EQ(statistics().trianglesDrawnInCompute > 0, raster == std::string_view("raster=compute")) << raster;
  }
}

}  // namespace
}  // namespace sconce::test
