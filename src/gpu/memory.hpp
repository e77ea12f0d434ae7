#pragma once

#include <atomic>
#include <cstddef>
#include <list>
#include <mutex>

#include "core/background.hpp"
#include "gpu/context.hpp"
#include "gpu/range_allocator.hpp"

namespace sconce::gpu {

enum class MemoryUse { kDevice, kUpload, kReadback };

/// Kinds never share a block, so bufferImageGranularity cannot matter.
enum class ResourceKind { kBuffer, kTarget, kTexture };

/// Device memory. Small resources share blocks, and a large one gets its own. Textures come by the thousand and
/// drivers allow as few as 4,096 allocations, so their blocks grow with what they hold. Any thread may allocate.
class MemoryPool {
  struct Block {
    Owned<VkDeviceMemory, vkFreeMemory> memory;
    RangeAllocator ranges;
    std::byte* mapped = nullptr;
    uint32_t type = 0;
    ResourceKind kind = ResourceKind::kBuffer;
    bool shared = false;  // Otherwise it was made for one resource.
  };
  using Blocks = std::list<Block>;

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
    Blocks::iterator block_;
    VkDeviceSize offset_ = 0, size_ = 0;
  };

  explicit MemoryPool(const Context& context);

  void allocate(Allocation& into, const VkMemoryRequirements& needs, MemoryUse use, ResourceKind kind);

  /// With one, each kind of shared block has an empty spare, and blocks are made and freed there. It may be null.
  void setBackground(Background* background);

  [[nodiscard]] VkDeviceSize bytesHeld() const { return bytesHeld_; }
  /// Resources given memory so far.
  [[nodiscard]] uint64_t allocationCount() const { return allocationCount_; }

 private:
  [[nodiscard]] uint32_t chooseType(uint32_t allowed, MemoryUse use) const;

  [[nodiscard]] VkDeviceSize blockSizeFor(VkDeviceSize bytes, ResourceKind kind) const;
  [[nodiscard]] Block makeBlock(uint32_t type, ResourceKind kind, VkDeviceSize size, bool shared) const;
  // The caller of these two holds the lock.
  Blocks::iterator insert(Block block);
  [[nodiscard]] std::ptrdiff_t emptyBlocks(uint32_t type, ResourceKind kind) const;
  void addSpare(uint32_t type, ResourceKind kind, VkDeviceSize size);
  void release(Blocks::iterator block, VkDeviceSize offset, VkDeviceSize size);

  VkDevice device_;
  VkPhysicalDeviceMemoryProperties properties_{};
  std::mutex mutex_;  // Never held while the driver allocates.
  Blocks blocks_;
  Background* background_ = nullptr;
  std::atomic<VkDeviceSize> bytesHeld_ = 0;
  std::atomic<uint64_t> allocationCount_ = 0;
};

}  // namespace sconce::gpu
