#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include <sconce/error.hpp>
#include <sconce/jobs.hpp>

#include "gpu/device_profile.hpp"
#include "gpu/vulkan.hpp"

namespace sconce::gpu {

struct ContextOptions {
  std::string device;  ///< An index, part of a name, or empty for the most capable.
  bool validate = false;
  LogCallback log;
  std::vector<std::string> instanceExtensions;
  std::optional<HostDevice> borrowed;  ///< A device that someone else has made, and will destroy.
  std::span<const uint8_t> pipelineCache;
  ProfileOverride overrideProfile;
  JobCallback jobs = {};
  HostWindow window = {};  ///< That the device must be able to present to, if it is set.
};

struct DestroySurface {
  VkInstance instance;
  void operator()(VkSurfaceKHR surface) const { vkDestroySurfaceKHR(instance, surface, nullptr); }
};
using OwnedSurface = std::unique_ptr<std::remove_pointer_t<VkSurfaceKHR>, DestroySurface>;

/// A Vulkan instance, a device that has all that Sconce needs, and its one queue.
class Context {
 public:
  explicit Context(const ContextOptions& options);
  ~Context();
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  /// Calls `use` with the queue, under the host's lock if there is one.
  template <class Use>
  VkResult withQueue(const Use& use) const {
    if (lockQueue_) lockQueue_();
    const VkResult result = use(queue);
    if (unlockQueue_) unlockQueue_();
    return result;
  }
  VkResult waitForQueue() const { return withQueue(vkQueueWaitIdle); }

  VkInstance instance = VK_NULL_HANDLE;
  VkPhysicalDevice physical = VK_NULL_HANDLE;
  VkDevice device = VK_NULL_HANDLE;
  VkQueue queue = VK_NULL_HANDLE;
  uint32_t queueFamily = 0;
  VkPhysicalDeviceProperties properties{};
  bool presents = false;  ///< Whether surfaces and swapchains are enabled.
  DeviceProfile profile;
  PFN_vkCmdPushDescriptorSetKHR pushDescriptors = nullptr;
  // These are null without VK_EXT_debug_utils.
  PFN_vkSetDebugUtilsObjectNameEXT nameObject = nullptr;
  PFN_vkCmdBeginDebugUtilsLabelEXT beginLabel = nullptr;
  PFN_vkCmdEndDebugUtilsLabelEXT endLabel = nullptr;

 private:
  void createInstance(bool validate, const std::vector<std::string>& hostExtensions);
  void choosePhysicalDevice(const std::string& wanted, VkSurfaceKHR window);
  void createDevice();
  void borrow(const HostDevice& host);
  void findDebugUtils();
  void destroy();

  LogCallback log_;
  std::function<void()> lockQueue_, unlockQueue_;
  OptionalFeatures features_;
  bool borrowed_ = false;
  VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
};

}  // namespace sconce::gpu
