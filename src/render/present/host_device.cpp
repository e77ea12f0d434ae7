// What a host needs to make a device that Sconce can use.

#include <sconce/vulkan_interop.hpp>

#include "gpu/requirements.hpp"

namespace sconce {

std::string missingCapabilities(VkPhysicalDevice device) { return gpu::missingFrom(device, false); }

std::vector<const char*> requiredDeviceExtensions() { return gpu::requiredExtensions(false); }

void enableRequiredFeatures(VkPhysicalDeviceFeatures& core, VkPhysicalDeviceVulkan12Features& vulkan12,
                            VkPhysicalDeviceVulkan13Features& vulkan13) {
  gpu::enableRequired(core, vulkan12, vulkan13);
}

OptionalFeatures enableOptionalFeatures(VkPhysicalDevice device, VkPhysicalDeviceFeatures& core,
                                        VkPhysicalDeviceVulkan12Features& vulkan12,
                                        VkPhysicalDeviceVulkan13Features& vulkan13) {
  return gpu::enableOptional(device, core, vulkan12, vulkan13);
}

}  // namespace sconce
