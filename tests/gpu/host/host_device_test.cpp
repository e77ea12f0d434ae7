#include <cstring>

#include "gpu/support/gpu_test.hpp"
#include "host_engine.hpp"

// The example of the same name runs this path under the validation layer.

namespace sconce::test {
namespace {

using HostDevices = GpuTest;

TEST_F(HostDevices, GetThePictureInEachFormatAndDepthThatMatchesTheMatrix) {
  addQuad({0, 0, -4}, {1, 0, 0}, {0, 1, 0}, {.baseColor = {0.8F, 0.3F, 0.1F}});
  addPointLight({1, 1, -2}, 10, 10);
  view().draw(camera);
  const Image expected = view().picture();

  HostEngine engine;
  const HostDevice device = engine.forSconce();
  Renderer hosted = makeRenderer(scene, {.settings = plainSettings(), .hostDevice = &device});
  View hostedView(hosted, size);
  hostedView.draw(camera);
  const VkExtent2D extent{static_cast<uint32_t>(size.width), static_cast<uint32_t>(size.height)};
  const auto describe = [](const HostEngine::Image& image) {
    return HostImage{image.image, image.format, image.extent, VK_IMAGE_LAYOUT_UNDEFINED,
                     VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL};
  };
  for (const VkFormat format : {VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_R8G8B8A8_SRGB, VK_FORMAT_B8G8R8A8_SRGB}) {
    const HostEngine::Image color = engine.addImage(format, extent);
    copyToHost(hostedView, {.color = describe(color)});
    Image image{size, engine.read(color)};
    for (std::size_t i = 0; format == VK_FORMAT_B8G8R8A8_SRGB && i < image.rgba.size(); i += 4)
      std::swap(image.rgba[i], image.rgba[i + 2]);
    EXPECT_TRUE(samePicture(image, expected)) << format;
  }

  const HostEngine::Image depth = engine.addImage(VK_FORMAT_D32_SFLOAT, extent);
  EXPECT_THROW(copyToHost(hostedView, {.depth = describe(depth), .offset = {1, 0}}), Error);
  EXPECT_THROW(copyToHost(hostedView, {.color = describe(depth)}), Error);
  copyToHost(hostedView, {.depth = describe(depth)});
  const glm::vec4 clip = toGlm(clipFromWorld(camera, size)) * glm::vec4(0.7F, 0.7F, -4, 1);
  const glm::ivec2 pixel = (glm::vec2(clip) / clip.w * 0.5F + 0.5F) * glm::vec2(size.width, size.height);
  EXPECT_EQ(pixel.y, pixelOf({0.7F, 0.7F, -4}).y);
  float stored = 0;
  std::memcpy(&stored, &engine.read(depth)[sizeof(float) * (pixel.y * size.width + pixel.x)], sizeof(stored));
  EXPECT_NEAR(stored, clip.z / clip.w, 1e-6);
  EXPECT_NEAR(stored, camera.lens().nearPlane / 4, 1e-6);
}

}  // namespace
}  // namespace sconce::test
