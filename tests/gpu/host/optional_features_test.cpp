#include "gpu/requirements.hpp"
#include "gpu/support/gpu_test.hpp"
#include "render/view_state.hpp"
#include "support/fixtures.hpp"

namespace sconce::test {
namespace {

/// A host's device on an instance under validation, which reports any use of a feature that the host left off.
class CheckedHost {
 public:
  explicit CheckedHost(bool withOptionalFeatures) {
    gpu::Features features;
    enableRequiredFeatures(features.head.features, features.vulkan12, features.vulkan13);
    if (withOptionalFeatures) {
      host.features =
          enableOptionalFeatures(context_.physical, features.head.features, features.vulkan12, features.vulkan13);
      host.features.debugUtils = true;
    }
    const std::vector<const char*> extensions = requiredDeviceExtensions();
    const float priority = 1;
    const VkDeviceQueueCreateInfo queues{
        VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, host.queueFamily, 1, &priority};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &features.head,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queues,
                                  .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
                                  .ppEnabledExtensionNames = extensions.data()};
    gpu::check(vkCreateDevice(host.physicalDevice, &info, nullptr, &host.device), "open the host's device");
    vkGetDeviceQueue(host.device, host.queueFamily, 0, &host.queue);
  }
  ~CheckedHost() { vkDestroyDevice(host.device, nullptr); }

 private:
  gpu::Context context_{checkedContextOptions()};

 public:
  HostDevice host{
      .instance = context_.instance, .physicalDevice = context_.physical, .queueFamily = context_.queueFamily};
};

class HostFeatures : public GpuTest {
 protected:
  Renderer makeHosted(const HostDevice& host) {
    RendererOptions options = checkedOptions("raster=compute");
    options.hostDevice = &host;
    return makeRenderer(scene, options);
  }
};

TEST_F(HostFeatures, AreUsedIfNamedAndThePictureIsTheSameWithout) {
  addQuad({0, 0, -4}, {1, 0, 0}, {0, 1, 0})
      .material()
      .setTexture(TextureSlot::kBaseColor, addTexture({{2, 1}, {255, 0, 0, 255, 0, 255, 0, 255}}),
                  {.magnify = Filter::kNearest, .offset = {0.01F, 0}});
  addPointLight({1, 1, -2}, 10, 10);
  const HdrImage expected = draw();
  for (const bool optional : {false, true}) {
    SCOPED_TRACE(optional);
    const CheckedHost engine(optional);
    Renderer hosted = makeHosted(engine.host);
    View hostedView(hosted, size);
    hostedView.draw(camera);
    EXPECT_TRUE(samePicture(hostedView.radiance(), expected));
    EXPECT_EQ(hostedView.statistics().trianglesDrawnInCompute, optional && deviceProfile().int64Atomics ? 2U : 0U);
    const gpu::Context& context = render::RendererAccess::core(hosted)->device.context();
    EXPECT_EQ(context.profile.textureHeap, optional && deviceProfile().textureHeap);
    EXPECT_EQ(context.beginLabel != nullptr, optional);
  }
}

TEST_F(HostFeatures, OneThatTheDeviceLacksIsRefused) {
  if (deviceProfile().textureHeap) GTEST_SKIP() << "the device has descriptor indexing";
  CheckedHost engine(true);
  engine.host.features.descriptorIndexing = true;
  EXPECT_TRUE(fixtures::fails([&] { makeHosted(engine.host); }, "descriptorIndexing", ErrorCode::kInvalidArgument));
}

}  // namespace
}  // namespace sconce::test
