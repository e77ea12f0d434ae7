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
/// drivers allow as few as 4,096 allocations, so their blocks grow with what they hold. When the best heap is full,
/// the next is used. Any thread may allocate.
class MemoryPool {
  struct Block {
    Owned<VkDeviceMemory, vkFreeMemory> memory;
    RangeAllocator ranges;
    std::byte* mapped = nullptr;
    uint32_t type = 0;
    ResourceKind kind = ResourceKind::kBuffer;
    bool shared = false;    // Otherwise it was made for one resource.
    bool fallback = false;  // A better heap had no room.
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

  /// With a Background, each kind of shared block keeps an empty spare, and blocks are allocated and freed on it. It
  /// may be null.
  void setBackground(Background* background);

  [[nodiscard]] VkDeviceSize bytesHeld() const { return bytesHeld_; }
  /// The part of `bytesHeld` that is in a slower heap because the preferred one was full.
  [[nodiscard]] VkDeviceSize fallbackBytes() const { return fallbackBytes_; }
  /// The size of the preferred device-local heap.
  [[nodiscard]] VkDeviceSize deviceHeapBytes() const;
  /// How many resources have been given memory so far.
  [[nodiscard]] uint64_t allocationCount() const { return allocationCount_; }

 private:
  /// The best type of each heap, the best first.
  [[nodiscard]] std::vector<uint32_t> typesFor(uint32_t allowed, MemoryUse use) const;
  /// Returns false if the type's heap is full.
  bool allocateIn(uint32_t type, bool fallback, Allocation& into, const VkMemoryRequirements& needs, MemoryUse use,
                  ResourceKind kind);
  /// Nothing if the type's heap is full.
  [[nodiscard]] std::optional<Block> makeBlock(uint32_t type, ResourceKind kind, VkDeviceSize size, bool shared) const;

  // The caller of these four holds the lock.
  [[nodiscard]] VkDeviceSize blockSizeFor(VkDeviceSize bytes, MemoryUse use, ResourceKind kind) const;
  Blocks::iterator insert(Block block);
  void forget(const Block& block);
  [[nodiscard]] std::ptrdiff_t emptyBlocks(uint32_t type, ResourceKind kind) const;
  void addSpare(uint32_t type, ResourceKind kind, VkDeviceSize size);
  void release(Blocks::iterator block, VkDeviceSize offset, VkDeviceSize size);

  VkDevice device_;
  const DeviceProfile& profile_;
  VkPhysicalDeviceMemoryProperties properties_{};
  std::mutex mutex_;  // Never held while the driver allocates.
  Blocks blocks_;
  Background* background_ = nullptr;
  std::atomic<VkDeviceSize> bytesHeld_ = 0, fallbackBytes_ = 0;
  std::atomic<uint64_t> allocationCount_ = 0;
};

}  // namespace sconce::gpu
