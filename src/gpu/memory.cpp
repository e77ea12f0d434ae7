#include "gpu/memory.hpp"

namespace sconce::gpu {
namespace {

constexpr VkDeviceSize kBlockSize = 16 << 20;
constexpr VkDeviceSize kLargestShared = kBlockSize / 4;

}  // namespace

MemoryPool::MemoryPool(const Context& context) : device_(context.device) {
  vkGetPhysicalDeviceMemoryProperties(context.physical, &properties_);
}

uint32_t MemoryPool::chooseType(uint32_t allowed, MemoryUse use) const {
  constexpr VkMemoryPropertyFlags kHost = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  const VkMemoryPropertyFlags required = use == MemoryUse::kDevice ? 0 : kHost;
  VkMemoryPropertyFlags preferred = required;
  if (use == MemoryUse::kDevice) preferred |= VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
  if (use == MemoryUse::kReadback) preferred |= VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
  for (const VkMemoryPropertyFlags flags : {preferred, required}) {
    for (uint32_t type = 0; type < properties_.memoryTypeCount; ++type) {
      if ((allowed >> type & 1) != 0 && (properties_.memoryTypes[type].propertyFlags & flags) == flags) return type;
    }
  }
  throw Error(ErrorCode::kDeviceFault, "the device has no memory of the kind that a resource needs");
}

void MemoryPool::allocate(Allocation& into, const VkMemoryRequirements& needs, MemoryUse use, bool forImage) {
  const uint32_t type = chooseType(needs.memoryTypeBits, use);
  const auto takeFrom = [&](std::list<Block>::iterator block) {
    const auto offset = block->ranges.allocate(needs.size, needs.alignment);
    if (!offset) return false;
    into.pool_ = this;
    into.block_ = block;
    into.offset_ = *offset;
    into.size_ = needs.size;
    ++allocationCount_;
    return true;
  };
  for (auto block = blocks_.begin(); block != blocks_.end(); ++block) {
    if (block->type == type && block->forImages == forImage && takeFrom(block)) return;
  }

  const VkMemoryAllocateInfo info{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                  .allocationSize = needs.size > kLargestShared ? needs.size : kBlockSize,
                                  .memoryTypeIndex = type};
  Block block{.memory = {device_, vkAllocateMemory, info, "allocate GPU memory"},
              .ranges = RangeAllocator(info.allocationSize),
              .type = type,
              .forImages = forImage};
  if (!forImage && (properties_.memoryTypes[type].propertyFlags & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT) != 0) {
    void* mapped = nullptr;
    check(vkMapMemory(device_, block.memory.get(), 0, VK_WHOLE_SIZE, 0, &mapped), "map GPU memory");
    block.mapped = static_cast<std::byte*>(mapped);
  }
  bytesHeld_ += info.allocationSize;
  takeFrom(blocks_.insert(blocks_.end(), std::move(block)));
}

MemoryPool::Allocation::~Allocation() {
  if (pool_ == nullptr) return;
  block_->ranges.release(offset_, size_);
  if (block_->ranges.used() > 0) return;
  pool_->bytesHeld_ -= block_->ranges.capacity();
  pool_->blocks_.erase(block_);
}

}  // namespace sconce::gpu
