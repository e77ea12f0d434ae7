#include <gmock/gmock.h>

#include <algorithm>

#include "gpu/support/gpu_test.hpp"
#include "gpu/support/intercept.hpp"

namespace sconce::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// Shows the first device twice, each time with two families of queues, and a window that only some can present to.
class TwoDevices : public testing::Test {
 protected:
  gpu::ContextOptions optionsForWindow() {
    return {.instanceExtensions = {VK_KHR_SURFACE_EXTENSION_NAME},
            .window = {[this](VkInstance) { return reinterpret_cast<VkSurfaceKHR>(this); }}};
  }

  std::vector<bool> presents;  ///< The answers, in the order in which they are asked for.
  std::size_t asked = 0;
  int surfacesDestroyed = 0;
  uint32_t familyUsed = ~0U;

 private:
  template <class Item>
  static void listTwice(uint32_t* count, Item* items) {
    *count = 2;
    if (items != nullptr) items[1] = items[0];
  }

  Intercept<vkEnumeratePhysicalDevices> devices_{[](VkInstance instance, uint32_t* count, VkPhysicalDevice* devices) {
    uint32_t one = 1;
    Intercept<vkEnumeratePhysicalDevices>::driver(instance, &one, devices);
    listTwice(count, devices);
    return VK_SUCCESS;
  }};
  Intercept<vkGetPhysicalDeviceQueueFamilyProperties> families_{[](auto device, uint32_t* count, auto* families) {
    uint32_t one = 1;
    Intercept<vkGetPhysicalDeviceQueueFamilyProperties>::driver(device, &one, families);
    listTwice(count, families);
  }};
  Intercept<vkGetPhysicalDeviceSurfaceSupportKHR> support_{[this](auto, uint32_t, auto, VkBool32* supported) {
    *supported = presents.at(asked++) ? VK_TRUE : VK_FALSE;
    return VK_SUCCESS;
  }};
  Intercept<vkGetPhysicalDeviceSurfaceCapabilitiesKHR> capabilities_{[](auto, auto, VkSurfaceCapabilitiesKHR* surface) {
    surface->supportedUsageFlags = VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    return VK_SUCCESS;
  }};
  Intercept<vkDestroySurfaceKHR> destruction_{[this](auto...) { ++surfacesDestroyed; }};
  Intercept<vkCreateDevice> creation_{[this](auto, const VkDeviceCreateInfo* info, auto...) {
    familyUsed = info->pQueueCreateInfos->queueFamilyIndex;
    return VK_ERROR_INITIALIZATION_FAILED;  // The driver has no such family.
  }};
};

TEST_F(TwoDevices, TheOneQueueThatCanPresentIsChosen) {
  presents = {false, false, false, true};
  EXPECT_THROW(gpu::Context{optionsForWindow()}, Error);
  EXPECT_EQ(asked, 4U);
  EXPECT_EQ(familyUsed, 1U);
  EXPECT_EQ(surfacesDestroyed, 1);
}

TEST_F(TwoDevices, IfNoneCanPresentTheErrorSaysSo) {
  presents.assign(4, false);
  EXPECT_THAT([&] { gpu::Context{optionsForWindow()}; },
              ThrowsMessage<Error>(HasSubstr("lacks a queue that can present to the window")));
  EXPECT_EQ(familyUsed, ~0U);
  EXPECT_EQ(surfacesDestroyed, 1);
}

TEST(PortabilityDrivers, AreAskedForAndGetTheirExtension) {
  static constexpr std::string_view kSubset = "VK_KHR_portability_subset";
  VkInstanceCreateFlags flags = 0;
  bool subsetEnabled = false;
  const Intercept<vkCreateInstance> instances([&](const VkInstanceCreateInfo* info, auto... rest) {
    flags = info->flags;
    return Intercept<vkCreateInstance>::driver(info, rest...);
  });
  const Intercept<vkEnumerateDeviceExtensionProperties> extensions(
      [](VkPhysicalDevice device, const char* layer, uint32_t* count, VkExtensionProperties* list) {
        const VkResult result = Intercept<vkEnumerateDeviceExtensionProperties>::driver(device, layer, count, list);
        if (list != nullptr) kSubset.copy((list[*count] = {}).extensionName, kSubset.size());
        ++*count;
        return result;
      });
  const Intercept<vkCreateDevice> devices([&](auto, const VkDeviceCreateInfo* info, auto...) {
    subsetEnabled = std::count(info->ppEnabledExtensionNames,
                               info->ppEnabledExtensionNames + info->enabledExtensionCount, kSubset) == 1;
    return VK_ERROR_INITIALIZATION_FAILED;
  });
  EXPECT_THROW(gpu::Context{gpu::ContextOptions()}, Error);
  EXPECT_EQ(flags, VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR);
  EXPECT_TRUE(subsetEnabled);
}

}  // namespace
}  // namespace sconce::test
