#include "gpu/requirements.hpp"

#include <algorithm>
#include <string_view>

namespace sconce::gpu {
namespace {

template <class Visit>
void forEachRequiredFeature(VkPhysicalDeviceFeatures& core, VkPhysicalDeviceVulkan12Features& vulkan12,
                            VkPhysicalDeviceVulkan13Features& vulkan13, Visit visit) {
  visit(core.multiDrawIndirect, "multiDrawIndirect");
  visit(core.drawIndirectFirstInstance, "drawIndirectFirstInstance");
  visit(core.fullDrawIndexUint32, "fullDrawIndexUint32");
  visit(core.independentBlend, "independentBlend");
  visit(core.samplerAnisotropy, "samplerAnisotropy");
  visit(core.fragmentStoresAndAtomics, "fragmentStoresAndAtomics");
  visit(core.shaderStorageImageExtendedFormats, "shaderStorageImageExtendedFormats");
  visit(vulkan12.drawIndirectCount, "drawIndirectCount");
  visit(vulkan12.timelineSemaphore, "timelineSemaphore");
  visit(vulkan13.dynamicRendering, "dynamicRendering");
  visit(vulkan13.synchronization2, "synchronization2");
  visit(vulkan13.maintenance4, "maintenance4");
  visit(vulkan13.shaderDemoteToHelperInvocation, "shaderDemoteToHelperInvocation");
}

}  // namespace

std::vector<const char*> requiredExtensions(bool presents) {
  std::vector<const char*> names{VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME};
  if (presents) names.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
  return names;
}

bool hasExtension(std::span<const VkExtensionProperties> offered, std::string_view name) {
  return std::ranges::any_of(offered, [&](const VkExtensionProperties& one) { return one.extensionName == name; });
}

void enableRequired(VkPhysicalDeviceFeatures& core, VkPhysicalDeviceVulkan12Features& vulkan12,
                    VkPhysicalDeviceVulkan13Features& vulkan13) {
  forEachRequiredFeature(core, vulkan12, vulkan13, [](VkBool32& feature, const char*) { feature = VK_TRUE; });
}

OptionalFeatures enableOptional(VkPhysicalDevice device, VkPhysicalDeviceFeatures& core,
                                VkPhysicalDeviceVulkan12Features& vulkan12,
                                VkPhysicalDeviceVulkan13Features& vulkan13) {
  using Vulkan12 = VkPhysicalDeviceVulkan12Features;
  loadVulkan();
  Features offered;
  vkGetPhysicalDeviceFeatures2(device, &offered.head);
  // Enables a group of features only if the device has all of them.
  const auto enable = [&](VkBool32 VkPhysicalDeviceFeatures::*first, std::initializer_list<VkBool32 Vulkan12::*> rest) {
    if (offered.head.features.*first == VK_FALSE) return false;
    if (std::ranges::any_of(rest, [&](auto feature) { return offered.vulkan12.*feature == VK_FALSE; })) return false;
    core.*first = VK_TRUE;
    for (const auto feature : rest) vulkan12.*feature = VK_TRUE;
    return true;
  };
  vulkan13.subgroupSizeControl |= offered.vulkan13.subgroupSizeControl;
  return {.descriptorIndexing =
              enable(&VkPhysicalDeviceFeatures::shaderSampledImageArrayDynamicIndexing,
                     {&Vulkan12::runtimeDescriptorArray, &Vulkan12::shaderSampledImageArrayNonUniformIndexing,
                      &Vulkan12::descriptorBindingPartiallyBound, &Vulkan12::descriptorBindingVariableDescriptorCount,
                      &Vulkan12::descriptorBindingSampledImageUpdateAfterBind,
                      &Vulkan12::descriptorBindingUpdateUnusedWhilePending}),
          .int64Atomics = enable(&VkPhysicalDeviceFeatures::shaderInt64, {&Vulkan12::shaderBufferInt64Atomics}),
          .blockCompression = enable(&VkPhysicalDeviceFeatures::textureCompressionBC, {}),
          .subgroupSizeControl = offered.vulkan13.subgroupSizeControl == VK_TRUE};
}

bool isUsableFamily(VkPhysicalDevice device, uint32_t family) {
  const auto families = enumerate<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, device);
  constexpr VkQueueFlags kWanted = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
  return family < families.size() && (families[family].queueFlags & kWanted) == kWanted &&
         families[family].timestampValidBits > 0;
}

bool canPresent(VkPhysicalDevice device, uint32_t family, VkSurfaceKHR window) {
  VkBool32 supported = VK_FALSE;
  VkSurfaceCapabilitiesKHR surface{};
  return vkGetPhysicalDeviceSurfaceSupportKHR(device, family, window, &supported) == VK_SUCCESS &&
         supported == VK_TRUE && vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device, window, &surface) == VK_SUCCESS &&
         (surface.supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_DST_BIT) != 0;
}

std::optional<uint32_t> findQueueFamily(VkPhysicalDevice device, VkSurfaceKHR window) {
  uint32_t count = 0;
  vkGetPhysicalDeviceQueueFamilyProperties(device, &count, nullptr);
  for (uint32_t family = 0; family < count; ++family) {
    if (isUsableFamily(device, family) && (window == VK_NULL_HANDLE || canPresent(device, family, window)))
      return family;
  }
  return std::nullopt;
}

std::string missingFrom(VkPhysicalDevice device, bool presents) {
  loadVulkan();
  VkPhysicalDeviceProperties properties;
  vkGetPhysicalDeviceProperties(device, &properties);
  if (properties.apiVersion < VK_API_VERSION_1_3) return "Vulkan 1.3";

  std::string missing;
  const auto need = [&](bool present, const char* name) {
    if (!present) missing += (missing.empty() ? "" : ", ") + std::string(name);
  };
  Features features;
  vkGetPhysicalDeviceFeatures2(device, &features.head);
  forEachRequiredFeature(features.head.features, features.vulkan12, features.vulkan13,
                         [&](VkBool32 feature, const char* name) { need(feature == VK_TRUE, name); });

  const auto extensions = enumerate<VkExtensionProperties>(vkEnumerateDeviceExtensionProperties, device, nullptr);
  for (const char* name : requiredExtensions(presents)) need(hasExtension(extensions, name), name);

  const VkPhysicalDeviceLimits& limits = properties.limits;
  need(limits.maxComputeSharedMemorySize >= 32768, "32 KiB of shared memory");
  need(limits.maxComputeWorkGroupInvocations >= 256 && limits.maxComputeWorkGroupSize[0] >= 256, "workgroups of 256");
  need(limits.maxPerStageDescriptorStorageBuffers >= 31, "31 storage buffers in a shader");
  VkFormatProperties depth;
  vkGetPhysicalDeviceFormatProperties(device, VK_FORMAT_D32_SFLOAT, &depth);
  need((depth.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0, "32-bit float depth");
  need(findQueueFamily(device).has_value(), "a queue for graphics and compute with timestamps");
  return missing;
}

}  // namespace sconce::gpu
