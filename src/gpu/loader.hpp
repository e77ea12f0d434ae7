#pragma once

#include <vulkan/vulkan_core.h>

// clang-format off
#define SCONCE_VULKAN_FUNCTIONS(X) \
  X(vkAcquireNextImageKHR) X(vkAllocateCommandBuffers) X(vkAllocateDescriptorSets) X(vkAllocateMemory) \
  X(vkBeginCommandBuffer) X(vkBindBufferMemory) X(vkBindImageMemory) X(vkCmdBeginRendering) \
  X(vkCmdBindDescriptorSets) X(vkCmdBindIndexBuffer) X(vkCmdBindPipeline) X(vkCmdBlitImage) X(vkCmdClearColorImage) \
  X(vkCmdCopyBuffer) X(vkCmdCopyBufferToImage) X(vkCmdCopyImage) X(vkCmdCopyImageToBuffer) X(vkCmdDispatch) \
  X(vkCmdDispatchIndirect) X(vkCmdDraw) X(vkCmdDrawIndexed) X(vkCmdDrawIndexedIndirectCount) \
  X(vkCmdDrawIndirect) X(vkCmdEndRendering) X(vkCmdFillBuffer) X(vkCmdPipelineBarrier2) X(vkCmdPushConstants) \
  X(vkCmdResetQueryPool) X(vkCmdSetCullMode) X(vkCmdSetFrontFace) X(vkCmdSetScissor) X(vkCmdSetViewport) \
  X(vkCmdWriteTimestamp2) X(vkCreateBuffer) X(vkCreateBufferView) X(vkCreateCommandPool) X(vkCreateComputePipelines) \
  X(vkCreateDescriptorPool) X(vkCreateDescriptorSetLayout) X(vkCreateDevice) X(vkCreateGraphicsPipelines) \
  X(vkCreateImage) X(vkCreateImageView) X(vkCreateInstance) X(vkCreatePipelineCache) X(vkCreatePipelineLayout) \
  X(vkCreateQueryPool) X(vkCreateSampler) X(vkCreateSemaphore) X(vkCreateShaderModule) X(vkCreateSwapchainKHR) \
  X(vkDestroyBuffer) X(vkDestroyBufferView) X(vkDestroyCommandPool) X(vkDestroyDescriptorPool) \
  X(vkDestroyDescriptorSetLayout) X(vkDestroyDevice) X(vkDestroyImage) X(vkDestroyImageView) X(vkDestroyInstance) \
  X(vkDestroyPipeline) X(vkDestroyPipelineCache) X(vkDestroyPipelineLayout) X(vkDestroyQueryPool) \
  X(vkDestroySampler) X(vkDestroySemaphore) X(vkDestroyShaderModule) X(vkDestroySurfaceKHR) X(vkDestroySwapchainKHR) \
  X(vkEndCommandBuffer) X(vkEnumerateDeviceExtensionProperties) X(vkEnumerateInstanceExtensionProperties) \
  X(vkEnumeratePhysicalDevices) X(vkFreeMemory) X(vkGetBufferMemoryRequirements) X(vkGetDeviceProcAddr) \
  X(vkGetDeviceQueue) X(vkGetImageMemoryRequirements) X(vkGetInstanceProcAddr) X(vkGetPhysicalDeviceFeatures2) \
  X(vkGetPhysicalDeviceFormatProperties) X(vkGetPhysicalDeviceImageFormatProperties) \
  X(vkGetPhysicalDeviceMemoryProperties) X(vkGetPhysicalDeviceProperties) X(vkGetPhysicalDeviceProperties2) \
  X(vkGetPhysicalDeviceQueueFamilyProperties) X(vkGetPhysicalDeviceSurfaceCapabilitiesKHR) \
  X(vkGetPhysicalDeviceSurfaceFormatsKHR) X(vkGetPhysicalDeviceSurfacePresentModesKHR) \
  X(vkGetPhysicalDeviceSurfaceSupportKHR) X(vkGetPipelineCacheData) X(vkGetQueryPoolResults) \
  X(vkGetSemaphoreCounterValue) X(vkGetSwapchainImagesKHR) X(vkMapMemory) X(vkQueuePresentKHR) X(vkQueueSubmit2) \
  X(vkQueueWaitIdle) X(vkResetCommandPool) X(vkUpdateDescriptorSets) X(vkWaitSemaphores)
// clang-format on

namespace sconce {

// The loader's own entry points, which serve any instance and device. They hide Vulkan's prototypes, and are in this
// namespace so that a host may link Vulkan, or a loader such as volk, beside the static library.
// NOLINTBEGIN(readability-identifier-naming,bugprone-macro-parentheses)
#define SCONCE_DECLARE(name) inline PFN_##name name = nullptr;
SCONCE_VULKAN_FUNCTIONS(SCONCE_DECLARE)
#undef SCONCE_DECLARE
// NOLINTEND(readability-identifier-naming,bugprone-macro-parentheses)

namespace gpu {

/// Finds those, the first time that it is called. Throws Error(kNoDevice) if the system has no Vulkan 1.3.
void loadVulkan();

}  // namespace gpu
}  // namespace sconce
