#pragma once

#include <cstddef>
#include <list>

#include "gpu/context.hpp"
#include "gpu/range_allocator.hpp"

namespace sconce::gpu {

enum class MemoryUse { kDevice, kUpload, kReadback };

/// Kinds never share a block, so bufferImageGranularity cannot matter.
enum class ResourceKind { kBuffer, kTarget, kTexture };

/// Device memory. Small resources share blocks, and a large one gets its own. Textures come by the thousand and
/// drivers allow as few as 4,096 allocations, so their blocks grow with what they hold.
class MemoryPool {
  struct Block {
    Owned<VkDeviceMemory, vkFreeMemory> memory;
    RangeAllocator ranges;
    std::byte* mapped = nullptr;
    uint32_t type = 0;
    ResourceKind kind = ResourceKind::kBuffer;
  };

 public:
  class Allocation {
   public:
    Allocation() = default;
    Allocation(const Allocation&) = delete;
    Allocation& operator=(const Allocation&) = delete;
    ~Allocation();

    [[nodiscard]] VkDeviceMemory memory() const { return block_->memory.get(); }
    [[nodiscard]] VkDeviceSize offset() const { return offset_; }
    [[nodiscard]] std::byte* mapped() const { return block_->mapped == nullptr ? nullptr : block_->mapped + offset_; }

   private:
    friend class MemoryPool;
    MemoryPool* pool_ = nullptr;
    std::list<Block>::iterator block_;
    VkDeviceSize offset_ = 0, size_ = 0;
  };

  explicit MemoryPool(const Context& context);

  void allocate(Allocation& into, const VkMemoryRequirements& needs, MemoryUse use, ResourceKind kind);

  [[nodiscard]] VkDeviceSize bytesHeld() const { return bytesHeld_; }
  /// Resources given memory so far.
  [[nodiscard]] uint64_t allocationCount() const { return allocationCount_; }

 private:
  [[nodiscard]] uint32_t chooseType(uint32_t allowed, MemoryUse use) const;

  [[nodiscard]] VkDeviceSize blockSizeFor(VkDeviceSize bytes, ResourceKind kind) const;

  VkDevice device_;
  VkPhysicalDeviceMemoryProperties properties_{};
  std::list<Block> blocks_;
  VkDeviceSize bytesHeld_ = 0;
  uint64_t allocationCount_ = 0;
};

}  // namespace sconce::gpu
