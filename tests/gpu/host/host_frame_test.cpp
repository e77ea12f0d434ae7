#include <glm/packing.hpp>

#include "gpu/support/gpu_test.hpp"
#include "gpu/support/read_back.hpp"

namespace sconce::test {
namespace {

/// A glowing square of 20 pixels in the middle: a metre is 10.
class HostFrames : public GpuTest {
 protected:
  HostFrames() : square(addQuad({}, {1, 0, 0}, {0, 0, -1}, glowing({0.6F, 0.3F, 0.12F}))) {
    lookDown({0, 10, 0}, 4.9F);
  }

  /// Stands in for one of the host's, on the device that is validated.
  gpu::Image makeImage(VkFormat format, Size extent) {
    render::RenderCore& core = *render::RendererAccess::core(renderer());
    gpu::Image image(core.device,
                     {format, static_cast<uint32_t>(extent.width), static_cast<uint32_t>(extent.height), 0},
                     "the host's");
    core.commands.begin();
    core.commands.prepare(image, VK_IMAGE_LAYOUT_GENERAL);
    core.commands.submit();
    return image;
  }
  static HostImage describe(const gpu::Image& image) {
    return {image.handle(),
            image.desc().format,
            {image.desc().width, image.desc().height},
            VK_IMAGE_LAYOUT_GENERAL,
            VK_IMAGE_LAYOUT_GENERAL};
  }
  [[nodiscard]] std::size_t middle() const { return size.height / 2 * size.width + size.width / 2; }
  int alphaAt(const Image& image, Vec3 point) const {
    const Pixel pixel = pixelOf(point);
    return image.rgba[4 * (pixel.y * size.width + pixel.x) + 3];
  }

  Instance square;
};

TEST_F(HostFrames, WhatTheHostTakesHasThePicturesSizeAtAnyScale) {
  const gpu::Image motion = makeImage(VK_FORMAT_R16G16_SFLOAT, size), depth = makeImage(VK_FORMAT_D32_SFLOAT, size),
                   fullDepth = makeImage(VK_FORMAT_D32_SFLOAT, size);
  keepMotion(view());
  draw();
  copyToHost(view(), {.depth = describe(fullDepth)});
  const std::vector<float> full = texelsOf<float>(view(), fullDepth);
  configure("render_scale=0.5");
  square.setPosition({0.2F, 0, -0.1F});
  draw();
  copyToHost(view(), {.depth = describe(depth), .motion = describe(motion)});
  EXPECT_LT(glm::distance(glm::unpackHalf2x16(texelsOf<uint32_t>(view(), motion)[middle()]), {-2, 1}), 0.01);
  EXPECT_GT(full[middle()], 0);
  EXPECT_NEAR(texelsOf<float>(view(), depth)[middle()], full[middle()], 1e-5);
}

TEST_F(HostFrames, TheHostTakesRadianceMotionAndExposure) {
  configure("aa=host exposure=3");
  const gpu::Image radiance = makeImage(VK_FORMAT_R32G32B32A32_SFLOAT, size),
                   motion = makeImage(VK_FORMAT_R16G16_SFLOAT, size),
                   exposure = makeImage(VK_FORMAT_R32_SFLOAT, {1, 1});
  const HostTarget target{.radiance = describe(radiance), .motion = describe(motion), .exposure = describe(exposure)};
  draw();
  EXPECT_THROW(copyToHost(view(), target), Error);
  keepMotion(view());
  square.setPosition({0.2F, 0, -0.1F});
  draw();
  copyToHost(view(), target);
  EXPECT_TRUE(sameColor(texelsOf<glm::vec4>(view(), radiance)[middle()], {0.6F, 0.3F, 0.12F}));
  EXPECT_LT(glm::distance(glm::unpackHalf2x16(texelsOf<uint32_t>(view(), motion)[middle()]), {-2, 1}), 0.01);
  EXPECT_NEAR(texelsOf<float>(view(), exposure)[0], 1 / (1.2 * 8), 1e-5);
  EXPECT_THROW(copyToHost(view(), {.radiance = describe(motion)}), Error);
}

TEST_F(HostFrames, ForItsUpscalerFramesAreJitteredAndLeftSharp) {
  configure("aa=host");
  // The left edge passes through the middle of a pixel.
  const Pixel edge = pixelOf({-1, 0, 0});
  draw();
  for (int frame = 0; frame < 6; ++frame) {
    const float green = at(draw(), edge).g;
    ASSERT_NE(view().jitter().x, 0);
    EXPECT_NEAR(green, view().jitter().x < 0 ? 0.3 : 0, 0.003);
  }
}

TEST_F(HostFrames, ItsPassIsToneMappedAndStaysOutOfTheHistory) {
  configure("aa=taa exposure=-0.2630344 tonemap=none bloom=0 dither=off");
  setHostPass(view(), [](const HostFrame& frame) {
    const VkClearColorValue grey{{0.214F, 0.214F, 0.214F, 0}};
    const VkImageSubresourceRange whole{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
    vkCmdClearColorImage(frame.commands, frame.radiance.image, frame.radiance.layout, &grey, 1, &whole);
    EXPECT_EQ(frame.extent.width, 65U);
    EXPECT_NE(frame.depth.view, VK_NULL_HANDLE);
  });
  for (int frame = 0; frame < 3; ++frame) draw();
  EXPECT_EQ(at(view().picture(), {0, 0}), glm::ivec3(127));
  setHostPass(view(), {});
  const HdrImage after = draw();
  drawTwin("aa=taa");
  for (int frame = 0; frame < 2; ++frame) twinView().draw(camera);
  EXPECT_TRUE(samePicture(after, drawTwin("aa=taa")));
}

TEST_F(HostFrames, WhatItsPassThrowsPassesThroughAndHarmsNothing) {
  setHostPass(view(), [](const HostFrame&) { throw std::domain_error("the host's"); });
  EXPECT_THROW(view().draw(camera), std::domain_error);
  setHostPass(view(), {});
  EXPECT_NEAR(radianceAt(draw(), {}).g, 0.3, 0.003);
}

TEST_F(HostFrames, ATransparentBackgroundHasWhatTheSceneCovers) {
  addQuad({2, 1, 0}, {0.5F, 0, 0}, {0, 0, -0.5F},
          {.baseColor = {0, 0, 0}, .alpha = 0.4F, .alphaMode = AlphaMode::kBlend, .specular = 0});
  constexpr std::string_view kLook = "exposure=1 tonemap=none bloom=0 dither=off";
  configure(std::string(kLook) + " aa=taa transparent_background=on");
  for (int frame = 0; frame < 32; ++frame) view().draw(camera);
  const Image picture = view().picture();
  EXPECT_EQ(alphaAt(picture, {}), 255);
  EXPECT_EQ(alphaAt(picture, {-2, 0, 0}), 0);
  EXPECT_NEAR(alphaAt(picture, {2, 0, 0}), 0.4 * 255, 1);
  // An edge has half the alpha and all of the colour.
  EXPECT_NEAR(alphaAt(picture, {-1, 0, 0}), 128, 40);
  EXPECT_NEAR(at(picture, pixelOf({-1, 0, 0})).r, at(picture, pixelOf({})).r, 12);

  configure(kLook);
  draw();
  EXPECT_EQ(at(view().picture(), pixelOf({})), at(picture, pixelOf({})));
  EXPECT_EQ(alphaAt(view().picture(), {-2, 0, 0}), 255);
}

}  // namespace
}  // namespace sconce::test
