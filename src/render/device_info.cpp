// Describes the device behind a renderer.

#include "platform/vulkan_library.hpp"
#include "render/render_core.hpp"

namespace sconce {
namespace {

const char* kindOf(VkPhysicalDeviceType type) {
  if (type == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU) return "discrete";
  if (type == VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU) return "integrated";
  if (type == VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU) return "virtual";
  return type == VK_PHYSICAL_DEVICE_TYPE_CPU ? "software" : "other";
}

}  // namespace

std::string Renderer::deviceName() const { return state_->device.context().properties.deviceName; }

DeviceInfo Renderer::deviceInfo() const {
  gpu::Device& device = state_->device;
  VkPhysicalDeviceVulkan12Properties driver{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES};
  VkPhysicalDeviceProperties2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &driver};
  vkGetPhysicalDeviceProperties2(device.context().physical, &all);
  const uint32_t api = all.properties.apiVersion;
  return {.system = platform::kSystemName,
          .driver = driver.driverName,
          .driverVersion = driver.driverInfo,
          .vulkanVersion = std::to_string(VK_API_VERSION_MAJOR(api)) + "." + std::to_string(VK_API_VERSION_MINOR(api)) +
                           "." + std::to_string(VK_API_VERSION_PATCH(api)),
          .kind = kindOf(all.properties.deviceType),
          .memoryMb = static_cast<double>(device.memory().deviceHeapBytes() >> 20),
          .rasterInCompute = state_->drawsInCompute(settings()),
          .textureHeap = device.profile().textureHeap,
          .blockCompression = device.profile().blockCompression};
}

}  // namespace sconce
