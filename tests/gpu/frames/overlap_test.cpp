#include "gpu/support/intercept.hpp"
#include "gpu/support/random_level.hpp"

namespace sconce::test {
namespace {

using OverlappedPasses = RandomLevelTest;

TEST_F(OverlappedPasses, DrawTheSameFramesWithFewerBarriers) {
  buildLevel(3, 30, 12);
  const Light lamp = addPointLight({}, 20, 20);
  look({0, 4, 8}, {});
  int barriers = 0;
  const Intercept<vkCmdPipelineBarrier2> counting([&](auto... arguments) {
    ++barriers;
    Intercept<vkCmdPipelineBarrier2>::driver(arguments...);
  });
  const auto drawWithOverlap = [&](const std::string& overlap) {
    drawWith(makeRenderer(scene, checkedOptions("gi=on overlap=" + overlap),
                          [](gpu::DeviceProfile& profile) { profile.overlapsPasses = true; }));
    for (const float x : {1.F, 0.F, -1.F}) {
      lamp.setPosition({x, 3, 0});
      barriers = 0;
      view().draw(camera);
    }
    return view().radiance();
  };
  const HdrImage inOrder = drawWithOverlap("off");
  const int barriersInOrder = barriers;
  const HdrImage overlapped = drawWithOverlap("on");
  EXPECT_LE(barriers, barriersInOrder - 10);
  // Threads race for the cache's slots, so bounce light is never quite the same twice.
  EXPECT_NEAR(meanOf(overlapped) / meanOf(inOrder), 1, 0.002);
  EXPECT_LE(differingPixels(overlapped, inOrder, 3), size.width * size.height / 100);
}

}  // namespace
}  // namespace sconce::test
