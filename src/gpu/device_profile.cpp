#include "gpu/device_profile.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace sconce::gpu {
namespace {

/// NVIDIA's Hopper chips have graphics hardware in 2 of about 66 units. Vulkan has no way to ask for that.
bool rasterisesSlowly(const VkPhysicalDeviceProperties& device) {
  constexpr uint32_t kNvidia = 0x10DE;
  constexpr std::array<std::string_view, 4> kNames{"H100", "H200", "H800", "H20"};
  return device.vendorID == kNvidia && std::ranges::any_of(kNames, [&](std::string_view name) {
           return std::string_view(device.deviceName).find(name) != std::string_view::npos;
         });
}

uint32_t heapCapacity(const VkPhysicalDeviceVulkan12Properties& limits) {
  constexpr uint32_t kCeiling = 1 << 18;
  constexpr uint32_t kOtherDescriptors = 512;  // The limits count those of all sets.
  const uint32_t limit = std::min(
      {limits.maxPerStageDescriptorUpdateAfterBindSampledImages, limits.maxDescriptorSetUpdateAfterBindSampledImages,
       limits.maxPerStageUpdateAfterBindResources, limits.maxUpdateAfterBindDescriptorsInAllPools / 4});
  return std::min(limit - std::min(limit, kOtherDescriptors), kCeiling);
}

VkDeviceSize largestImage(VkPhysicalDevice device, const VkPhysicalDeviceVulkan11Properties& limits) {
  VkImageFormatProperties image{};
  vkGetPhysicalDeviceImageFormatProperties(device, VK_FORMAT_R8G8B8A8_UNORM, VK_IMAGE_TYPE_2D, VK_IMAGE_TILING_OPTIMAL,
                                           VK_IMAGE_USAGE_SAMPLED_BIT, 0, &image);
  return std::min(image.maxResourceSize, limits.maxMemoryAllocationSize);
}

}  // namespace

DeviceProfile profileOf(VkPhysicalDevice device, const OptionalFeatures& enabled) {
  VkPhysicalDeviceVulkan12Properties vulkan12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES};
  VkPhysicalDeviceVulkan11Properties vulkan11{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES, &vulkan12};
  VkPhysicalDeviceProperties2 core{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &vulkan11};
  vkGetPhysicalDeviceProperties2(device, &core);

  // A software driver takes several times as long over an anisotropic sample, pays for code that no pixel takes, and
  // compiles a shader when it first runs, whatever was built ahead.
  const bool software = core.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
  return {.textureHeap = enabled.descriptorIndexing,
          .blockCompression = enabled.blockCompression,
          .int64Atomics = enabled.int64Atomics,
          .slowRasteriser = rasterisesSlowly(core.properties),
          .anisotropy = !software,
          .softwareShaders = software,
          .exactPermutations = software,
          .buildsAhead = !software,
          .maxHeapTextures = heapCapacity(vulkan12),
          .maxImageBytes = largestImage(device, vulkan11)};
}

}  // namespace sconce::gpu
