#include "gpu/support/gpu_test.hpp"
#include "support/fixtures.hpp"

namespace sconce::test {
namespace {

/// A figure bows 14 m ahead of the camera, and a wall stands half way. A lamp before the wall has both in range.
class HiddenModel : public GpuTest {
 protected:
  HiddenModel() {
    size = {129, 97};
    ModelData data = fixtures::figure();
    fixtures::addClip(data, "bow", {fixtures::turns(fixtures::kSpine, {{}, rotationAbout({0, 0, 1}, 1.5F), {}})});
    addFloor(60);
    wall = addBox({-5, -1, -7.1F}, {5, 9, -7});
    look({0, 1.5F, 0}, {0, 1.5F, -10});
    model = addModel(data);
    settle();
    // Only now, since a page hides nothing behind a wall that was dynamic when it was drawn.
    addPointLight({0, 2, -3}, 200, 30);
    draw();
    figure = model.place({{0, 0, -14}});
    figure.animator().play("bow");
  }

  /// Draws the next frame of the clip, and returns whether it was posed for that.
  bool posed() {
    scene.advance(0.07);
    picture = draw();
    return statistics().instancesUploaded > 0;
  }

  void runUntilItIsFoundHidden() {
    for (int i = 0; i < 4; ++i) posed();
  }

  Instance wall;
  Model model;
  Placement figure;
  HdrImage picture;
};

TEST_F(HiddenModel, IsNotPosedUntilItsWallGoes) {
  runUntilItIsFoundHidden();
  for (int i = 0; i < 5; ++i) EXPECT_FALSE(posed());
  wall.remove();
  for (int i = 0; i < 3; ++i) {
    EXPECT_TRUE(posed());
    EXPECT_TRUE(samePicture(picture, drawTwin(), kSliverPixels));
  }
}

TEST_F(HiddenModel, IsPosedFromTheFrameInWhichALampCastsItsShadowIntoView) {
  runUntilItIsFoundHidden();
  ASSERT_FALSE(posed());
  addPointLight({-4, 1.5F, -17}, 5000, 40);
  for (int i = 0; i < 5; ++i) {
    EXPECT_TRUE(posed());
    EXPECT_TRUE(samePicture(picture, drawTwin(), kSliverPixels));
  }
}

TEST_F(HiddenModel, IsPosedBeforeTheCameraGetsRoundTheWall) {
  runUntilItIsFoundHidden();
  int skipped = 0;
  for (float x = 0; x < 12; x += 0.2F) {
    look({x, 1.5F, 0}, {x, 1.5F, -10});
    const bool inSight = x > 2 * 5 - 1.8F;
    const bool wasPosed = posed();
    EXPECT_TRUE(wasPosed || !inSight) << x;
    skipped += wasPosed ? 0 : 1;
  }
  EXPECT_GT(skipped, 0);
}

TEST_F(HiddenModel, IsPosedAfterACutAndWithoutOcclusionCulling) {
  runUntilItIsFoundHidden();
  view().cut();
  EXPECT_TRUE(posed());
  configure("culling=frustum");
  for (int i = 0; i < 4; ++i) EXPECT_TRUE(posed());
}

}  // namespace
}  // namespace sconce::test
