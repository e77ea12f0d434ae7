#include <gmock/gmock.h>

#include "gpu/support/gpu_test.hpp"

namespace sconce::test {
namespace {

class ShadowLeaks : public GpuTest {
 protected:
  /// A closed 4 m room about the origin, of 2 m modules.
  void addRoom(bool thick) {
    for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
      const Vec3 u{axis.z, axis.x, axis.y}, v{axis.y, axis.z, axis.x};
      for (int i = 0; i < 8; ++i) {
        const Vec3 out = axis * (i < 4 ? 1 : -1), middle = out * 2 + u * (i & 1 ? 1 : -1) + v * (i & 2 ? 1 : -1);
        const Vec3 half = u + v + axis * 0.05F;
        if (thick) {
          addBox(middle + out * 0.05F - half, middle + out * 0.05F + half);
        } else {
          addQuad(middle, i < 4 ? v : u, i < 4 ? u : v);
        }
      }
    }
  }

  void expectDarkInside() {
    camera.setLens({.verticalFov = 1.8F});
    for (const Vec3 way : {Vec3{1, 1, 1}, Vec3{1, -1, -1}, Vec3{-1, 1, -1}, Vec3{-1, -1, 1}, Vec3{-1, 0, 0}}) {
      look({}, way);
      EXPECT_GT(meanOf(drawTwin("shadows=off")), 0);
      EXPECT_EQ(largestOf(draw()), 0);
    }
  }

  /// Red lights along a corridor, and as many green ones outside its wall.
  void addCorridor(int lightsPerSide) {
    addBox({-1.2F, -0.2F, -42}, {1.2F, 0, 3});
    addBox({-1.2F, 3, -42}, {1.2F, 3.2F, 3});
    addBox({-1.2F, 0, -42}, {-1, 3, 3});
    addBox({1, 0, -42}, {1.2F, 3, 3});
    for (int i = 0; i < lightsPerSide; ++i) {
      const float z = -36.F * i / lightsPerSide - 2;
      addPointLight({0.3F, 2, z}, 10, 4).setColor({1, 0, 0});
      addPointLight({2, 1.5F, z}, 10, 4).setColor({0, 1, 0});
    }
  }

  /// Nothing in the corridor hides a red light, and nothing lets in a green one.
  void expectRedAlone(const HdrImage& image) {
    const HdrImage open = drawTwin("shadows=off");
    glm::vec3 sum(0), openSum(0);
    for (int i = 0; i < size.width * size.height; ++i) {
      sum += at(image, {i, 0});
      openSum += at(open, {i, 0});
    }
    EXPECT_GT(sum.r, 0.98F * openSum.r);
    EXPECT_GT(openSum.g, 0);
    EXPECT_EQ(sum.g, 0);
    EXPECT_EQ(statistics().lightsShadowed, statistics().lightsVisible);
  }
};

TEST_F(ShadowLeaks, NothingPassesTheJointsOfThickModules) {
  addRoom(true);
  addPointLight({3.1F, 0, 0}, 1000, 30);
  expectDarkInside();
}

TEST_F(ShadowLeaks, SingleSidedWallsBlockFromBehind) {
  addRoom(false);
  addPointLight({3, 0, 0}, 1000, 30);
  expectDarkInside();
}

TEST_F(ShadowLeaks, OverBudgetShadowsGetAnLodBiasAndHoldStill) {
  configure("shadow_memory_mb=8 shadow_detail=8");
  size = {129, 97};
  addCorridor(20);
  for (const float z : {-24.F, -16.F, -8.F, 0.F}) {
    look({0, 1.5F, z}, {0, 1.5F, -50});
    expectRedAlone(draw());
  }
  const float lodBias = statistics().shadowShrink;
  EXPECT_GT(lodBias, 0);
  EXPECT_LE(statistics().shadowAtlasUse, 1);

  // Once the pages of the walk have aged and made way for both ends of the sway, nothing is drawn again.
  for (int frame = 0; frame < 30; ++frame) {
    camera.setPosition({0, 1.5F, frame % 2 * 0.01F});
    view().draw(camera);
    ASSERT_NEAR(statistics().shadowShrink, lodBias, 0.1);
    if (frame < 10) continue;
    ASSERT_EQ(statistics().shadowPagesDrawn, 0U) << "frame " << frame;
  }
}

TEST_F(ShadowLeaks, NearLightsWin) {
  configure("shadow_memory_mb=8 shadow_detail=4");
  size = {129, 97};
  addFloor(10);
  addSphere({1, 1, 0}, 0.6F);
  lookDown({0, 30, 0}, 4);
  addPointLight({8, 12, 0}, 1000, 200).setColor({1, 0, 0});
  const HdrImage alone = draw();

  // Green lights, ten ranges from the eye, come until the atlas is short. The red shadow's edge must not move.
  HdrImage crowded = alone;
  for (int count = 0; count < 200 && statistics().shadowShrink == 0; count += 4) {
    for (int i = 0; i < 4; ++i) addPointLight({0, 1, 0}, 1, 3).setColor({0, 1, 0});
    crowded = draw();
  }
  EXPECT_GT(statistics().shadowShrink, 0);
  const float tolerance = largestOf(alone) / 255;  // Light that waits for a ray is rounded to 8 bits.
  for (int i = 0; i < size.width * size.height; ++i) {
    ASSERT_NEAR(at(crowded, {i, 0}).r, at(alone, {i, 0}).r, tolerance) << "pixel " << i;
  }
}

TEST_F(ShadowLeaks, ASmallBudgetIsCoarserAndLeaksNothing) {
  configure("shadow_memory_mb=32 shadow_detail=8");
  size = {97, 73};
  addCorridor(300);
  look({0, 1.5F, 0}, {0, 1.5F, -50});
  expectRedAlone(draw());
  EXPECT_GT(statistics().shadowShrink, 0);
}

TEST_F(ShadowLeaks, TheMinimumBudgetHoldsHundredsOfLights) {
  configure("shadow_memory_mb=8");
  addCorridor(300);
  look({0, 1.5F, 0}, {0, 1.5F, -50});
  // Faces are down to 16 texels, which are wider than the wall is thick.
  expectRedAlone(draw());
  EXPECT_GT(statistics().shadowShrink, 0);
  EXPECT_EQ(statistics().lightsOverShadowBudget, 0U);
}

TEST_F(ShadowLeaks, TooSmallABudgetNamesTheMinimum) {
  Settings settings = plainSettings();
  settings.shadowMemoryMb = 1;
  EXPECT_THAT([&] { renderer().setSettings(settings); }, testing::ThrowsMessage<Error>(testing::HasSubstr("least 8")));
  EXPECT_EQ(renderer().settings(), plainSettings());
}

}  // namespace
}  // namespace sconce::test
