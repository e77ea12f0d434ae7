#include "gpu/window_surface.hpp"

#include <algorithm>

#include "gpu/requirements.hpp"

namespace sconce::gpu {

WindowSurface::WindowSurface(const Context& context, VkSurfaceKHR surface)
    : context_(context), surface_(context.presents ? surface : VK_NULL_HANDLE, DestroySurface{context.instance}) {
  if (!context.presents) {
    throw Error(ErrorCode::kInvalidArgument, "to present, name the window's extensions in instanceExtensions");
  }
  if (surface == VK_NULL_HANDLE) throw Error(ErrorCode::kInvalidArgument, "the window's surface is null");
  if (!canPresent(context.physical, context.queueFamily, surface)) {
    throw Error(ErrorCode::kNoDevice,
                std::string(context.properties.deviceName) +
                    " cannot present to this window; RendererOptions::window chooses a device that can");
  }
}

VkSurfaceCapabilitiesKHR WindowSurface::capabilities() {
  VkSurfaceCapabilitiesKHR result;
  check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(context_.physical, surface_.get(), &result), "ask about the window");
  return result;
}

bool WindowSurface::takesBlits(VkFormat format) const {
  VkFormatProperties properties;
  vkGetPhysicalDeviceFormatProperties(context_.physical, format, &properties);
  return (properties.optimalTilingFeatures & VK_FORMAT_FEATURE_BLIT_DST_BIT) != 0;
}

// The picture is encoded already, and a copy to an sRGB format would encode it again.
VkFormat WindowSurface::chooseFormat() const {
  const auto offers =
      enumerate<VkSurfaceFormatKHR>(vkGetPhysicalDeviceSurfaceFormatsKHR, context_.physical, surface_.get());
  for (const VkFormat format : {VK_FORMAT_B8G8R8A8_UNORM, VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_A2B10G10R10_UNORM_PACK32,
                                VK_FORMAT_A2R10G10B10_UNORM_PACK32}) {
    for (const VkSurfaceFormatKHR& offer : offers) {
      if (offer.format == format && offer.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR && takesBlits(format))
        return format;
    }
  }
  throw Error(ErrorCode::kNoDevice, "the window offers no sRGB format of 8 or 10 bits that the device can blit to");
}

VkPresentModeKHR WindowSurface::chooseMode(bool vsync) const {
  const auto offers =
      enumerate<VkPresentModeKHR>(vkGetPhysicalDeviceSurfacePresentModesKHR, context_.physical, surface_.get());
  for (const VkPresentModeKHR mode : {VK_PRESENT_MODE_MAILBOX_KHR, VK_PRESENT_MODE_IMMEDIATE_KHR}) {
    if (!vsync && std::ranges::count(offers, mode) > 0) return mode;
  }
  return VK_PRESENT_MODE_FIFO_KHR;
}

std::vector<VkImage> WindowSurface::createImages(const VkSurfaceCapabilitiesKHR& capabilities, VkExtent2D extent,
                                                 bool vsync) {
  const uint32_t maxImages = capabilities.maxImageCount == 0 ? UINT32_MAX : capabilities.maxImageCount;
  const VkCompositeAlphaFlagsKHR alphas = capabilities.supportedCompositeAlpha;
  const bool upright = (capabilities.supportedTransforms & VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR) != 0;
  const VkSwapchainCreateInfoKHR info{
      .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
      .surface = surface_.get(),
      .minImageCount = std::min(std::max(capabilities.minImageCount, 3U), maxImages),
      .imageFormat = chooseFormat(),
      .imageColorSpace = VK_COLOR_SPACE_SRGB_NONLINEAR_KHR,
      .imageExtent = extent,
      .imageArrayLayers = 1,
      .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
      .preTransform = upright ? VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR : capabilities.currentTransform,
      // The lowest bit, which is "opaque" wherever that is offered.
      .compositeAlpha = static_cast<VkCompositeAlphaFlagBitsKHR>(alphas & (~alphas + 1)),
      .presentMode = chooseMode(vsync),
      .clipped = VK_TRUE,
      .oldSwapchain = swapchain_.get()};
  VkSwapchainKHR created = VK_NULL_HANDLE;
  const VkResult result = vkCreateSwapchainKHR(context_.device, &info, nullptr, &created);
  // The old swapchain is retired even if the call failed.
  swapchain_ = {context_.device, result == VK_SUCCESS ? created : VK_NULL_HANDLE};
  if (result == VK_ERROR_OUT_OF_DATE_KHR) return {};
  check(result, "create the window's images");
  return enumerate<VkImage>(vkGetSwapchainImagesKHR, context_.device, created);
}

VkResult WindowSurface::acquire(uint64_t timeoutNanoseconds, VkSemaphore acquired, uint32_t& image) {
  return vkAcquireNextImageKHR(context_.device, swapchain_.get(), timeoutNanoseconds, acquired, VK_NULL_HANDLE, &image);
}

VkResult WindowSurface::present(uint32_t image, VkSemaphore drawn) {
  const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                              .waitSemaphoreCount = 1,
                              .pWaitSemaphores = &drawn,
                              .swapchainCount = 1,
                              .pSwapchains = &swapchain_.get(),
                              .pImageIndices = &image};
  return context_.withQueue([&](VkQueue queue) { return vkQueuePresentKHR(queue, &info); });
}

}  // namespace sconce::gpu
