#include "gpu/memory.hpp"

#include <algorithm>

namespace sconce::gpu {
namespace {

constexpr VkDeviceSize kMinBlockSize = 16 << 20, kMaxBlockSize = 256 << 20;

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

VkDeviceSize MemoryPool::blockSizeFor(VkDeviceSize bytes, ResourceKind kind) const {
  if (kind != ResourceKind::kTexture) return bytes > kMinBlockSize / 4 ? bytes : kMinBlockSize;
  VkDeviceSize held = 0;
  for (const Block& block : blocks_) held += block.kind == kind ? block.ranges.capacity() : 0;
  // Whole textures of this size, since a level's tend to be alike.
  const VkDeviceSize wanted = std::clamp(held / 8, kMinBlockSize, kMaxBlockSize);
  return bytes > kMinBlockSize / 4 ? std::max(wanted / bytes, VkDeviceSize{1}) * bytes : wanted;
}

void MemoryPool::allocate(Allocation& into, const VkMemoryRequirements& needs, MemoryUse use, ResourceKind kind) {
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
    if (block->type == type && block->kind == kind && takeFrom(block)) return;
  }

  const VkMemoryAllocateInfo info{
      .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
      .allocationSize = blockSizeFor((needs.size + needs.alignment - 1) / needs.alignment * needs.alignment, kind),
      .memoryTypeIndex = type};
  Block block{.memory = {device_, vkAllocateMemory, info, "allocate GPU memory"},
              .ranges = RangeAllocator(info.allocationSize),
              .type = type,
              .kind = kind};
  if (kind == ResourceKind::kBuffer &&
      (properties_.memoryTypes[type].propertyFlags & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT) != 0) {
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
