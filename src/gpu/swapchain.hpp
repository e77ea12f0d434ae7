#pragma once

#include <array>
#include <chrono>

#include "gpu/commands.hpp"

namespace sconce::gpu {

/// What a swapchain asks of the window system, with Vulkan's own results.
class WindowSystem {
 public:
  WindowSystem() = default;
  WindowSystem(const WindowSystem&) = delete;
  WindowSystem& operator=(const WindowSystem&) = delete;
  virtual ~WindowSystem() = default;

  virtual VkSurfaceCapabilitiesKHR capabilities() = 0;
  /// Replaces the images, which are idle. Returns none if the window has changed again meanwhile.
  virtual std::vector<VkImage> createImages(const VkSurfaceCapabilitiesKHR& capabilities, VkExtent2D extent,
                                            bool vsync) = 0;
  virtual VkResult acquire(uint64_t timeoutNanoseconds, VkSemaphore acquired, uint32_t& image) = 0;
  virtual VkResult present(uint32_t image, VkSemaphore drawn) = 0;
};

/// Keeps a window's images in step with its size, and copies pictures to them.
class Swapchain {
 public:
  Swapchain(Device& device, std::unique_ptr<WindowSystem> windowSystem);
  ~Swapchain();
  Swapchain(const Swapchain&) = delete;
  Swapchain& operator=(const Swapchain&) = delete;

  /// Makes a submission of its own. Returns false if the frame was skipped.
  bool present(Commands& commands, const Image& picture, VkExtent2D window);
  void setVsync(bool vsync) { stale_ = std::exchange(vsync_, vsync) != vsync || stale_; }
  void setRefreshRate(float hertz) {
    period_ = std::chrono::duration_cast<Clock::duration>(std::chrono::duration<float>(1 / hertz));
  }

 private:
  using Clock = std::chrono::steady_clock;
  using Semaphore = Owned<VkSemaphore, vkDestroySemaphore>;
  struct Acquisition {
    Semaphore semaphore;
    uint64_t submission = 0;  // The one that waits for the semaphore.
  };

  [[nodiscard]] Semaphore makeSemaphore() const;
  bool recreate(VkExtent2D window);
  /// Returns whether an acquire or a present succeeded. Notes a stale swapchain, and throws on an error.
  bool accept(VkResult result, const char* action);
  void waitForTurn();
  void recordCopy(Commands& commands, const Image& picture, VkImage target) const;

  Device& device_;
  std::array<Acquisition, 2> acquisitions_;  // The older one first.
  // One for each image: only acquiring an image again shows that its last presentation is done with the semaphore.
  std::vector<Semaphore> drawn_;
  std::unique_ptr<WindowSystem> windowSystem_;
  std::vector<VkImage> images_;
  VkExtent2D window_{}, extent_{};
  bool vsync_ = true, stale_ = true;
  bool pacesItself_ = false;
  Clock::duration period_ = std::chrono::microseconds(1'000'000 / 240);
  Clock::time_point turn_;
};

}  // namespace sconce::gpu
