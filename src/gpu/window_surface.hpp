#pragma once

#include "gpu/swapchain.hpp"

namespace sconce::gpu {

/// The window system behind a Vulkan surface.
class WindowSurface final : public WindowSystem {
 public:
  /// Owns the surface, even if it throws.
  WindowSurface(const Context& context, VkSurfaceKHR surface);

  VkSurfaceCapabilitiesKHR capabilities() override;
  std::vector<VkImage> createImages(const VkSurfaceCapabilitiesKHR& capabilities, VkExtent2D extent,
                                    bool vsync) override;
  VkResult acquire(uint64_t timeoutNanoseconds, VkSemaphore acquired, uint32_t& image) override;
  VkResult present(uint32_t image, VkSemaphore drawn) override;

 private:
  [[nodiscard]] bool takesBlits(VkFormat format) const;
  [[nodiscard]] VkFormat chooseFormat() const;
  [[nodiscard]] VkPresentModeKHR chooseMode(bool vsync) const;

  const Context& context_;
  OwnedSurface surface_;
  Owned<VkSwapchainKHR, vkDestroySwapchainKHR> swapchain_;
};

}  // namespace sconce::gpu
