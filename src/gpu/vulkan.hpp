#pragma once

#include <utility>
#include <vector>

#include "gpu/loader.hpp"

namespace sconce::gpu {

/// Throws the Error that fits a failed result; `action` completes "cannot ...".
void check(VkResult result, const char* action);

/// Owns one object of a device.
template <class Handle, auto& destroy>
class Owned {
 public:
  Owned() = default;
  template <class Info>
  Owned(VkDevice device, VkResult(VKAPI_PTR* create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
        const Info& info, const char* action)
      : device_(device) {
    check(create(device, &info, nullptr, &handle_), action);
  }
  Owned(VkDevice device, Handle handle) : device_(device), handle_(handle) {}
  Owned(Owned&& other) noexcept : device_(other.device_), handle_(std::exchange(other.handle_, VK_NULL_HANDLE)) {}
  Owned& operator=(Owned&& other) noexcept {
    std::swap(device_, other.device_);
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Owned() {
    if (handle_ != VK_NULL_HANDLE) destroy(device_, handle_, nullptr);
  }

  [[nodiscard]] const Handle& get() const { return handle_; }

 private:
  VkDevice device_ = VK_NULL_HANDLE;
  Handle handle_ = VK_NULL_HANDLE;
};

/// Runs one of Vulkan's count-then-fill queries.
template <class T, class Query, class... Arguments>
std::vector<T> enumerate(Query query, Arguments... arguments) {
  uint32_t count = 0;
  query(arguments..., &count, nullptr);
  std::vector<T> items(count);
  query(arguments..., &count, items.data());
  items.resize(count);
  return items;
}

constexpr uint32_t divideRoundingUp(uint32_t value, uint32_t divisor) { return (value + divisor - 1) / divisor; }

}  // namespace sconce::gpu
