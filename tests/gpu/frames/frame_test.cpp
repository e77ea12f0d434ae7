#include "gpu/support/random_level.hpp"
#include "support/fixtures.hpp"

namespace sconce::test {
namespace {

using Frames = RandomLevelTest;
using BareFrames = GpuTest;

TEST_F(Frames, OnlyWhatChangedIsUploaded) {
  buildLevel(1, 30, 40);
  draw();
  draw();
  EXPECT_EQ(statistics().lightsUploaded, 0U);
  EXPECT_EQ(statistics().instancesUploaded, 0U);

  lights[3].setColor({1, 0, 0});
  lights[3].setIntensity(70);
  lights[30].setPosition({0, 1, 0});
  instances[5].setPosition({1, 1, 1});
  EXPECT_TRUE(samePicture(draw(), drawTwin()));
  EXPECT_EQ(statistics().lightsUploaded, 2U);
  EXPECT_EQ(statistics().instancesUploaded, 1U);
}

TEST_F(Frames, ASteadyFrameAllocatesNothing) {
  buildLevel(2, 30, 8);
  const Node spine = addModel(fixtures::figure()).place().node("spine");
  lights[0].setFlicker({.depth = 0.5F});
  for (int frame = 0; frame < 45; ++frame) {
    scene.advance(1.0 / 60);
    lookAtRandom();
    instances[0].setPosition(randomPlace());
    lights[1].setPosition(randomPlace());
    spine.setRotation(randomRotation());
    view().draw(camera);
    if (frame < 5) continue;
    ASSERT_EQ(statistics().gpuAllocations, 0U) << "frame " << frame;
  }
}

TEST_F(BareFrames, AnySizeFromOnePixelUp) {
  addQuad({0, 0, -2}, {500, 0, 0}, {0, 500, 0});
  addPointLight({}, 40, 1000);
  for (const Size next : {Size{1, 1}, Size{1, 37}, Size{37, 1}, Size{3, 3}, Size{17, 15}, Size{257, 33}}) {
    size = next;
    const HdrImage image = draw();
    ASSERT_EQ(image.size, size);
    EXPECT_NEAR(luxAt(image, {0, 0, -2}), 10, 0.02) << size.width << "x" << size.height;
    EXPECT_EQ(view().picture().size, size);
  }
  EXPECT_THROW(view().resize({0, 5}), Error);
  EXPECT_THROW(view().resize({1 << 20, 5}), Error);
}

TEST_F(BareFrames, AnEmptySceneIsBlack) {
  EXPECT_EQ(largestOf(draw()), 0);
  addPointLight({0, 0, -1}, 100);
  EXPECT_EQ(largestOf(draw()), 0);
  EXPECT_EQ(statistics().instancesDrawn, 0U);
  EXPECT_TRUE(std::isfinite(statistics().exposureEv100));
}

TEST(Lifetime, SceneRendererAndViewEndInAnyOrder) {
  std::array order{0, 1, 2};
  do {
    std::optional<Scene> scene(std::in_place);
    std::optional<Renderer> renderer = makeRenderer(*scene, checkedOptions("shadows=off"));
    std::optional<View> view(std::in_place, *renderer, Size{8, 8});
    const Camera camera = scene->addCamera();
    // Compiling shaders is slow, so only the order that is least like a stack has a frame in flight.
    if (order == std::array{0, 1, 2}) view->draw(camera);
    for (const int which : order) {
      if (which == 0) scene.reset();
      if (which == 1) renderer.reset();
      if (which == 2) view.reset();
      if (view && !scene) {
        EXPECT_THROW(view->draw(camera), Error);
      }
    }
  } while (std::ranges::next_permutation(order).found);
}

}  // namespace
}  // namespace sconce::test
