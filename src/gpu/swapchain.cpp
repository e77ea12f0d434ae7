#include "gpu/swapchain.hpp"

#include <algorithm>
#include <thread>

namespace sconce::gpu {
namespace {

constexpr uint64_t kAcquireTimeoutNanoseconds = 100'000'000;

/// On Wayland the surface has no extent: the window takes its size from the images.
bool isWayland(const VkSurfaceCapabilitiesKHR& surface) { return surface.currentExtent.width == UINT32_MAX; }

VkExtent2D extentFor(const VkSurfaceCapabilitiesKHR& surface, VkExtent2D window) {
  if (!isWayland(surface)) return surface.currentExtent;
  return {std::min(std::max(window.width, surface.minImageExtent.width), surface.maxImageExtent.width),
          std::min(std::max(window.height, surface.minImageExtent.height), surface.maxImageExtent.height)};
}

}  // namespace

Swapchain::Swapchain(Device& device, std::unique_ptr<WindowSystem> windowSystem)
    : device_(device), windowSystem_(std::move(windowSystem)) {
  for (Acquisition& acquisition : acquisitions_) acquisition.semaphore = makeSemaphore();
}

Swapchain::~Swapchain() { device_.context().waitForQueue(); }

Swapchain::Semaphore Swapchain::makeSemaphore() const {
  return {device_.handle(), vkCreateSemaphore, VkSemaphoreCreateInfo{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO},
          "create a semaphore"};
}

bool Swapchain::present(Commands& commands, const Image& picture, VkExtent2D window) {
  if (window.width == 0 || window.height == 0) return false;
  stale_ = stale_ || window.width != window_.width || window.height != window_.height;
  if (stale_ && !recreate(window)) return false;

  Acquisition& acquisition = acquisitions_[0];
  device_.wait(acquisition.submission);
  uint32_t image = 0;
  const VkResult acquired = windowSystem_->acquire(kAcquireTimeoutNanoseconds, acquisition.semaphore.get(), image);
  if (!accept(acquired, "get an image from the window")) return false;

  commands.begin();
  recordCopy(commands, picture, images_[image]);
  device_.linkNextSubmission(acquisition.semaphore.get(), drawn_[image].get());
  acquisition.submission = commands.submit();
  std::swap(acquisitions_[0], acquisitions_[1]);
  if (pacesItself_) waitForTurn();
  return accept(windowSystem_->present(image, drawn_[image].get()), "present to the window");
}

void Swapchain::waitForTurn() {
  turn_ = std::max(turn_ + period_, Clock::now());
  std::this_thread::sleep_until(turn_);
}

bool Swapchain::recreate(VkExtent2D window) {
  const VkSurfaceCapabilitiesKHR capabilities = windowSystem_->capabilities();
  const VkExtent2D extent = extentFor(capabilities, window);
  if (extent.width == 0 || extent.height == 0) return false;
  check(device_.context().waitForQueue(), "wait for the GPU");
  // A driver's vsync on Wayland waits for the compositor to ask for a frame, which it never does of a hidden window.
  // The mailbox mode does not wait, and does not tear either.
  pacesItself_ = vsync_ && isWayland(capabilities);
  images_ = windowSystem_->createImages(capabilities, extent, vsync_ && !pacesItself_);
  drawn_.clear();
  while (drawn_.size() < images_.size()) drawn_.push_back(makeSemaphore());
  window_ = window;
  extent_ = extent;
  stale_ = images_.empty();
  return !stale_;
}

bool Swapchain::accept(VkResult result, const char* action) {
  if (result == VK_TIMEOUT || result == VK_NOT_READY) return false;
  if (result == VK_SUBOPTIMAL_KHR || result == VK_ERROR_OUT_OF_DATE_KHR) {
    stale_ = true;
    return result == VK_SUBOPTIMAL_KHR;
  }
  check(result, action);
  return true;
}

void Swapchain::recordCopy(Commands& commands, const Image& picture, VkImage target) const {
  constexpr VkImageLayout kFrom = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, kTo = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
  const auto corner = [](uint32_t x, uint32_t y) {
    return VkOffset3D{static_cast<int32_t>(x), static_cast<int32_t>(y), 1};
  };
  const VkImageBlit blit{.srcSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                         .srcOffsets = {{}, corner(picture.desc().width, picture.desc().height)},
                         .dstSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                         .dstOffsets = {{}, corner(extent_.width, extent_.height)}};
  commands.prepare(picture, kFrom);
  commands.changeLayout(target, VK_IMAGE_ASPECT_COLOR_BIT, VK_IMAGE_LAYOUT_UNDEFINED, kTo);
  vkCmdBlitImage(commands.handle(), picture.handle(), kFrom, target, kTo, 1, &blit, VK_FILTER_LINEAR);
  commands.changeLayout(target, VK_IMAGE_ASPECT_COLOR_BIT, kTo, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
}

}  // namespace sconce::gpu
