#include "gpu/device_profile.hpp"

#include <algorithm>

namespace sconce::gpu {
namespace {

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

/// Rays diverge, and masks of 64 lanes overflow the scalar registers of the shaders that trace them.
uint32_t narrowSubgroupSize(const VkPhysicalDeviceVulkan13Properties& limits) {
  constexpr uint32_t kNarrow = 32, kLargestWorkgroup = 256;
  const bool offered = limits.minSubgroupSize <= kNarrow && kNarrow < limits.maxSubgroupSize &&
                       (limits.requiredSubgroupSizeStages & VK_SHADER_STAGE_COMPUTE_BIT) != 0 &&
                       limits.maxComputeWorkgroupSubgroups >= kLargestWorkgroup / kNarrow;
  return offered ? kNarrow : 0;
}

}  // namespace

DeviceProfile profileOf(VkPhysicalDevice device, const OptionalFeatures& enabled) {
  VkPhysicalDeviceVulkan13Properties vulkan13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES};
  VkPhysicalDeviceVulkan12Properties vulkan12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES, &vulkan13};
  VkPhysicalDeviceVulkan11Properties vulkan11{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES, &vulkan12};
  VkPhysicalDeviceProperties2 core{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &vulkan11};
  vkGetPhysicalDeviceProperties2(device, &core);

  // A software driver takes several times as long over an anisotropic sample, pays for code that no pixel takes, and
  // compiles a shader when it first runs, whatever was built ahead.
  const bool software = core.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
  return {.textureHeap = enabled.descriptorIndexing,
          .blockCompression = enabled.blockCompression,
          .int64Atomics = enabled.int64Atomics,
          .timesRasteriser = !software,
          .anisotropy = !software,
          .softwareShaders = software,
          .exactPermutations = software,
          .buildsAhead = !software,
          .hasWatchdog = !software,
          .overlapsPasses = !software,
          .subgroupSize = enabled.subgroupSizeControl ? narrowSubgroupSize(vulkan13) : 0,
          .maxHeapTextures = heapCapacity(vulkan12),
          .maxImageBytes = largestImage(device, vulkan11),
          .maxAllocations = core.properties.limits.maxMemoryAllocationCount,
          .maxAllocationBytes = vulkan11.maxMemoryAllocationSize};
}

}  // namespace sconce::gpu
