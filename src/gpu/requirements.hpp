#pragma once

#include <optional>
#include <string>

#include "gpu/vulkan.hpp"

namespace sconce::gpu {

/// Of the device.
std::vector<const char*> requiredExtensions(bool presents);

/// A chain of feature structures with nothing set.
struct Features {
  Features() = default;
  Features(const Features&) = delete;
  Features& operator=(const Features&) = delete;

  VkPhysicalDeviceVulkan13Features vulkan13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
  VkPhysicalDeviceVulkan12Features vulkan12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &vulkan13};
  VkPhysicalDeviceFeatures2 head{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &vulkan12};
};

/// Sets those that Sconce needs.
void enableRequired(VkPhysicalDeviceFeatures& core, VkPhysicalDeviceVulkan12Features& vulkan12,
                    VkPhysicalDeviceVulkan13Features& vulkan13);

/// Sets the features for 64-bit atomics on buffers if the device has them, and returns whether it does.
bool enableWideAtomics(VkPhysicalDevice device, Features& enabled);

/// Whether it draws, computes and keeps time.
bool isUsableFamily(VkPhysicalDevice device, uint32_t family);
std::optional<uint32_t> findQueueFamily(VkPhysicalDevice device);

/// What the device lacks, as a list of names; empty if it will do.
std::string missingFrom(VkPhysicalDevice device, bool presents);

}  // namespace sconce::gpu
