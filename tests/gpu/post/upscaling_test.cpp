#include "gpu/post/anti_aliasing_test.hpp"
#include "support/painting.hpp"

namespace sconce::test {
namespace {

using Upscaling = AntiAliasingTest;

TEST_F(Upscaling, RebuildsWhatAStretchCannot) {
  size = {96, 64};
  addWheel();
  // Its squares are too fine for the pixels that are drawn.
  const Instance board = addQuad({-2.2F, 0, -3.1F}, {0.5F, 0, 0}, {0, 0.5F, 0}, glowing(1));
  board.material().setTexture(
      TextureSlot::kEmissive,
      addTexture(paint({32, 32}, [](int x, int y) { return glm::ivec3((x / 4 + y / 4) % 2 * 255); })));
  for (const float speed : {0.F, 0.02F}) {
    const auto move = [&](float frame) { look({speed * (frame - 47), 0, 0}, {speed * (frame - 47), 0, -3}); };
    configure("aa=taa render_scale=0.5");
    const HdrImage rebuilt = drawFrames(48, move), truth = supersampled();
    EXPECT_EQ(statistics().renderScale, 0.5);
    EXPECT_LT(meanError(rebuilt, truth),
              (speed == 0 ? 0.4F : 0.7F) * meanError(drawTwin("aa=fxaa render_scale=0.5"), truth))
        << speed;
  }
}

TEST_F(Upscaling, TheScaleChangesWithNoAllocationAndNoFlash) {
  size = {97, 61};
  add(roomMesh({-3, -1, -4}, {3, 2, 1}));
  addBox({-1, -1, -3}, {0, 0, -2}, {.metallic = 1, .roughness = 0.1F});
  addQuad({1, 0, -2}, {0.5F, 0, 0}, {0, 0.5F, 0}, {.roughness = 0.3F, .transmission = 1});
  addPointLight({1, 1.5F, -1}, 20, 20);
  scene.addDecal(addMaterial({.baseColor = {1, 0, 0}}), {.position = {-1, 1, -4}});
  scene.addEmitter({.burst = 3, .motion = {.speed = 0, .lifetime = 9}, .look = {.keys = {{.size = 1, .alpha = 0.3F}}}},
                   {.position = {-1, 0.5F, -2}});
  for (const std::string settings : {"aa=taa gi=on", "aa=taa ambient=0.1 ao=on fog_density=0.05 raster=compute"}) {
    configure(settings);
    HdrImage before = drawFrames(12);
    for (const char* scale : {"0.5", "0.9", "0.31", "1", "0.75"}) {
      configure(settings + " render_scale=" + scale);
      const HdrImage after = drawFrames(1);
      EXPECT_EQ(statistics().gpuAllocations, 0U) << settings << ' ' << scale;
      EXPECT_NEAR(meanOf(after) / meanOf(before), 1, 0.03) << settings << ' ' << scale;
      EXPECT_LT(meanError(after, before), 0.035F * meanOf(before)) << settings << ' ' << scale;
      before = after;
    }
  }
}

TEST_F(Upscaling, EveryMethodAndDebugViewFillsThePicture) {
  addQuad({2, 0, -3}, {2, 0, 0}, {0, 9, 0}, glowing(1));
  for (const std::string method : {"taa", "fxaa", "none", "host"}) {
    configure("render_scale=0.4 aa=" + method);
    const HdrImage image = drawFrames(2);
    EXPECT_NEAR(at(image, {64, 48}).g, 1, 1e-3) << method;
    EXPECT_NEAR(meanOf(image), 0.5, 0.03) << method;
  }
  configure("render_scale=0.4 debug=emissive");
  view().debug().line({-1, 0, -2}, {-1, 0.5F, -2}, {255, 0, 0, 255}, {.width = 3});
  view().debug().line({1, 0, -4}, {1, 0.5F, -4}, {255, 0, 0, 255}, {.width = 3});
  draw();
  const Image picture = view().picture();
  EXPECT_EQ(at(picture, {64, 48}), glm::ivec3(255));
  EXPECT_EQ(at(picture, pixelOf({-1, 0.25F, -2})), glm::ivec3(255, 0, 0));
  EXPECT_EQ(at(picture, pixelOf({1, 0.25F, -4})), glm::ivec3(255)) << "it is hidden";
}

TEST_F(Upscaling, SharpeningRaisesContrastAndATargetLowersTheScale) {
  addWheel();
  const auto contrastOf = [&](const std::string& sharpness) {
    configure("render_scale=0.5 dither=off exposure=0 sharpness=" + sharpness);
    draw();
    const Image picture = view().picture();
    int sum = 0;
    for (std::size_t i = 4; i < picture.rgba.size(); i += 4)
      sum += (picture.rgba[i] - picture.rgba[i - 4]) * (picture.rgba[i] - picture.rgba[i - 4]);
    return sum;
  };
  EXPECT_GT(contrastOf("1"), 1.1 * contrastOf("0"));

  configure("aa=taa target_frame_ms=0.000001 render_scale_min=0.6");
  drawFrames(12);
  EXPECT_EQ(statistics().renderScale, 0.6F);
}

}  // namespace
}  // namespace sconce::test
