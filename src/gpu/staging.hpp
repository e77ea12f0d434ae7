#pragma once

#include <span>

#include "gpu/resources.hpp"

namespace sconce::gpu {

/// Host memory that the GPU reads during one submission.
struct Staged {
  VkBuffer buffer = VK_NULL_HANDLE;
  VkDeviceSize offset = 0, size = 0;
  std::byte* data = nullptr;

  template <class T>
  [[nodiscard]] std::span<T> as() const {
    return {reinterpret_cast<T*>(data), size / sizeof(T)};
  }
};

/// Bump allocation from mapped chunks, which stay as long as each submission uses them.
class StagingArena {
 public:
  Staged allocate(Device& device, VkDeviceSize size);
  /// For when the GPU has finished with all that was allocated.
  /// With `keepAll` no memory is given back, as between the batches of one upload. With `keepIdle` a few
  /// small chunks stay though they were not used.
  void reset(bool keepAll, bool keepIdle = false);

 private:
  struct Chunk {
    Buffer buffer;
    VkDeviceSize used = 0;
  };
  std::vector<Chunk> chunks_;
};

}  // namespace sconce::gpu
