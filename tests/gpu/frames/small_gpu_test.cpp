#include "gpu/support/intercept.hpp"
#include "gpu/support/random_level.hpp"
#include "render/view_state.hpp"

namespace sconce::test {
namespace {

using SmallGpus = RandomLevelTest;

TEST_F(SmallGpus, AFrameInSlicesIsTheSameFrame) {
  buildLevel(3, 30, 12);
  addSphere({0, 1, 0}, 1, {.alpha = 0.5F, .alphaMode = AlphaMode::kBlend});
  const Light lamp = addPointLight({}, 20, 20);
  look({0, 4, 8}, {});
  size = {161, 97};
  int submissions = 0;
  const Intercept<vkQueueSubmit2> counting([&](auto... arguments) {
    ++submissions;
    return Intercept<vkQueueSubmit2>::driver(arguments...);
  });
  const auto drawIn = [&](bool slices) {
    drawWith(makeRenderer(scene, checkedOptions(), [=](gpu::DeviceProfile& profile) { profile.hasWatchdog = slices; }));
    lamp.setPosition({1, 3, 0});
    draw();
    // As if that frame had taken most of a second.
    auto& state = render::RendererAccess::state(view());
    view().wait();
    state.own.watchdog.measure(state.frame->load(), 700);
    lamp.setPosition({-1, 3, 1});
    submissions = 0;
    return draw();
  };
  const HdrImage sliced = drawIn(true);
  EXPECT_GT(submissions, 5 * 8);
  EXPECT_TRUE(samePicture(sliced, drawIn(false), kSliverPixels));
  EXPECT_LT(submissions, 5);
}

TEST_F(SmallGpus, BarriersBetweenDispatchesLeaveTheRasteriserAlone) {
  buildLevel(3, 10, 4);
  look({0, 4, 8}, {});
  draw();
  int all = 0, wide = 0;
  const Intercept<vkCmdPipelineBarrier2> counting([&](VkCommandBuffer commands, const VkDependencyInfo* info) {
    constexpr VkPipelineStageFlags2 kWide = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_2_ALL_GRAPHICS_BIT;
    ++all;
    if (((info->pMemoryBarriers->srcStageMask | info->pMemoryBarriers->dstStageMask) & kWide) != 0) ++wide;
    Intercept<vkCmdPipelineBarrier2>::driver(commands, info);
  });
  view().draw(camera);
  EXPECT_GT(all, 25);
  EXPECT_LE(wide, 7);  // One on each side of three render passes at most, and the last.
}

using Qualities = GpuTest;

TEST_F(Qualities, LowDrawsAQuarterOfThePixelsInLessMemoryAndLeaksNothing) {
  size = {1280, 800};
  add(roomMesh({-2, 0, -2}, {2, 3, 2}), kMatte, {.rotation = rotationAbout({0, 1, 0}, 0.3F)});
  addFloor(40);
  for (int i = 0; i < 8; ++i)
    addPointLight({3 * std::cos(0.8F * i), 0.4F * i + 0.1F, 3 * std::sin(0.8F * i)}, 1000, 30);
  look({-1, 1.6F, -1}, {1, 1, 1});
  drawWith(makeRenderer(scene, checkedOptions("quality=low gi=on aa=taa ambient=1000")));
  view().draw(camera);
  EXPECT_EQ(statistics().renderScale, 0.5F);
  EXPECT_LT(statistics().gpuMemoryMb, 250);
  EXPECT_EQ(largestOf(view().radiance()), 0);
  EXPECT_EQ(largestOf(draw()), 0);

  // The ceiling has no light but what the floor sends back.
  scene.addLight(
      {.type = LightType::kSpot, .transform = lookAt({0, 2, 0}, {0, 0, 0.1F}), .intensity = 100, .range = 9});
  look({-1, 1.6F, -1}, {0, 3, 0});
  view().cut();
  EXPECT_GT(at(draw(), {640, 400}).g, 0.1F);
}

TEST_F(Qualities, TheHighestThatKeepsToTheTimeIsChosen) {
  addFloor(4);
  addPointLight({0, 1, 0}, 10, 10);
  look({0, 2, 2}, {});
  EXPECT_EQ(renderer().chooseQuality(camera, size, 1e-6F), Quality::kLow);
  EXPECT_EQ(renderer().settings(), plainSettings("quality=low"));
  EXPECT_EQ(renderer().chooseQuality(camera, size, 1e9F), Quality::kHigh);
  EXPECT_THROW(renderer().chooseQuality(camera, size, 0), Error);
  EXPECT_THROW(renderer().chooseQuality(camera, {0, 0}, 10), Error);
  EXPECT_EQ(renderer().settings(), plainSettings("quality=high"));
}

using PackedRadiance = GpuTest;

TEST_F(PackedRadiance, KeepsItsPrecisionFromStarlightToBeyondTheSun) {
  const Material material = addQuad({0, 0, -1}, {9, 0, 0}, {0, 9, 0}).material();
  addPointLight({0, 0, -9}, 1, 1);
  for (const float nits : {1.1e-6F, 0.0123F, 1.F, 65505.F, 1.6e9F, 3.3e12F}) {
    material.setSurface({.baseColor = {0, 0, 0}, .emissive = {nits, 0, 0}, .ior = 1});
    const glm::vec3 seen = at(draw(), {3, 3});
    EXPECT_NEAR(seen.r / nits, 1, 1e-4) << nits;
    EXPECT_EQ(seen.g + seen.b, 0) << nits;
  }
}

using ShadowRayQueue = GpuTest;

TEST_F(ShadowRayQueue, GrowsUntilNoTileIsLeftToTraceItsOwn) {
  size = {800, 500};
  lookDown({0, 0.5F, 0}, 2);
  addFloor(20);
  // Light through glass is traced at every pixel.
  addQuad({0, 1, 0}, {9, 0, 0}, {0, 0, -9}, {.alpha = 0.5F, .alphaMode = AlphaMode::kBlend});
  for (const float x : {-1.F, 0.F, 1.F}) addPointLight({x, 3, 0}, 100, 20);
  const HdrImage overflowed = draw();
  EXPECT_LT(statistics().shadowRays, 3U * 800 * 500);
  EXPECT_TRUE(samePicture(draw(), overflowed));
  EXPECT_EQ(statistics().shadowRays, 3U * 800 * 500);
}

}  // namespace
}  // namespace sconce::test
