#pragma once

#include <memory>
#include <optional>
#include <string>

#include <sconce/error.hpp>

#include "gpu/vulkan.hpp"

namespace sconce::gpu {

/// A device that someone else has made, and will destroy.
struct BorrowedDevice {
  VkInstance instance;
  VkPhysicalDevice physical;
  VkDevice device;
  VkQueue queue;
  uint32_t queueFamily;
};

struct ContextOptions {
  std::string device;  ///< An index, part of a name, or empty for the most capable.
  bool validate = false;
  LogCallback log;
  std::vector<std::string> instanceExtensions;
  std::optional<BorrowedDevice> borrowed;
};

/// A Vulkan instance, a device that has all that Sconce needs, and its one queue.
class Context {
 public:
  explicit Context(const ContextOptions& options);
  ~Context();
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  VkInstance instance = VK_NULL_HANDLE;
  VkPhysicalDevice physical = VK_NULL_HANDLE;
  VkDevice device = VK_NULL_HANDLE;
  VkQueue queue = VK_NULL_HANDLE;
  uint32_t queueFamily = 0;
  VkPhysicalDeviceProperties properties{};
  bool presents = false;     ///< Whether surfaces and swapchains are enabled.
  bool wideAtomics = false;  ///< Whether shaders have 64-bit atomics on buffers, which is optional.
  PFN_vkCmdPushDescriptorSetKHR pushDescriptors = nullptr;

 private:
  void createInstance(bool validate, const std::vector<std::string>& hostExtensions);
  void choosePhysicalDevice(const std::string& wanted);
  void createDevice();
  void borrow(const BorrowedDevice& host);
  void destroy();

  LogCallback log_;
  bool borrowed_ = false;
  VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
};

}  // namespace sconce::gpu
