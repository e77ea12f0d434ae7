#pragma once

#include <optional>
#include <span>
#include <string>

#include <sconce/vulkan_interop.hpp>

#include "gpu/vulkan.hpp"

namespace sconce::gpu {

/// Device extensions.
std::vector<const char*> requiredExtensions(bool presents);

bool hasExtension(std::span<const VkExtensionProperties> offered, std::string_view name);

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

/// Sets the optional ones that the device has, and returns which they are.
OptionalFeatures enableOptional(VkPhysicalDevice device, VkPhysicalDeviceFeatures& core,
                                VkPhysicalDeviceVulkan12Features& vulkan12, VkPhysicalDeviceVulkan13Features& vulkan13);

/// Whether the queue family has graphics, compute and timestamps.
bool isUsableFamily(VkPhysicalDevice device, uint32_t family);
/// Whether pictures can be copied to the window, and presented from that family.
bool canPresent(VkPhysicalDevice device, uint32_t family, VkSurfaceKHR window);
/// A usable queue family, which can present to the window if that is not null.
std::optional<uint32_t> findQueueFamily(VkPhysicalDevice device, VkSurfaceKHR window = VK_NULL_HANDLE);

/// What the device lacks, as a list of names; empty if it will do.
std::string missingFrom(VkPhysicalDevice device, bool presents);

}  // namespace sconce::gpu
