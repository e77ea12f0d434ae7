#include "gpu/memory.hpp"

#include <algorithm>

namespace sconce::gpu {
namespace {

constexpr VkDeviceSize kMinBlockSize = 16 << 20, kMaxBlockSize = 256 << 20;
/// Little is read back in a usual frame.
constexpr VkDeviceSize kReadbackBlockSize = 1 << 20;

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
  const VkDeviceSize wanted = std::clamp(held / 16, kMinBlockSize, kMaxBlockSize);
  return bytes > kMinBlockSize / 4 ? std::max(wanted / bytes, VkDeviceSize{1}) * bytes : wanted;
}

MemoryPool::Block MemoryPool::makeBlock(uint32_t type, ResourceKind kind, VkDeviceSize size, bool shared) const {
  const VkMemoryAllocateInfo info{
      .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = size, .memoryTypeIndex = type};
  Block block{.memory = {device_, vkAllocateMemory, info, "allocate GPU memory"},
              .ranges = RangeAllocator(size),
              .type = type,
              .kind = kind,
              .shared = shared};
  if (kind == ResourceKind::kBuffer &&
      (properties_.memoryTypes[type].propertyFlags & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT) != 0) {
    void* mapped = nullptr;
    check(vkMapMemory(device_, block.memory.get(), 0, VK_WHOLE_SIZE, 0, &mapped), "map GPU memory");
    block.mapped = static_cast<std::byte*>(mapped);
  }
  return block;
}

MemoryPool::Blocks::iterator MemoryPool::insert(Block block) {
  bytesHeld_ += block.ranges.capacity();
  return blocks_.insert(blocks_.end(), std::move(block));
}

std::ptrdiff_t MemoryPool::emptyBlocks(uint32_t type, ResourceKind kind) const {
  return std::ranges::count_if(blocks_, [&](const Block& block) {
    return block.type == type && block.kind == kind && block.ranges.used() == 0;
  });
}

void MemoryPool::addSpare(uint32_t type, ResourceKind kind, VkDeviceSize size) {
  Block spare = makeBlock(type, kind, size, true);
  const std::scoped_lock lock(mutex_);
  if (emptyBlocks(type, kind) == 0) insert(std::move(spare));
}

void MemoryPool::allocate(Allocation& into, const VkMemoryRequirements& needs, MemoryUse use, ResourceKind kind) {
  const uint32_t type = chooseType(needs.memoryTypeBits, use);
  const VkDeviceSize padded = (needs.size + needs.alignment - 1) / needs.alignment * needs.alignment;
  const bool shares = kind == ResourceKind::kTexture || padded <= kMinBlockSize / 4;
  const auto takeFrom = [&](Blocks::iterator block) {
    const auto offset = block->ranges.allocate(needs.size, needs.alignment);
    if (!offset) return false;
    into.pool_ = this;
    into.block_ = block;
    into.offset_ = *offset;
    into.size_ = needs.size;
    ++allocationCount_;
    return true;
  };
  std::unique_lock lock(mutex_);
  auto block = blocks_.begin();
  while (block != blocks_.end() && !(block->type == type && block->kind == kind && takeFrom(block))) ++block;
  if (block == blocks_.end()) {
    const VkDeviceSize size =
        use == MemoryUse::kReadback ? std::max(padded, kReadbackBlockSize) : blockSizeFor(padded, kind);
    lock.unlock();
    Block made = makeBlock(type, kind, size, shares);
    lock.lock();
    block = insert(std::move(made));
    takeFrom(block);
  }

  const bool opened = block->shared && block->ranges.used() == needs.size;
  if (background_ == nullptr || !opened || emptyBlocks(type, kind) > 0) return;
  Background& background = *background_;
  const VkDeviceSize size = shares ? blockSizeFor(padded, kind) : kMinBlockSize;
  lock.unlock();
  background.startChore([this, type, kind, size] { addSpare(type, kind, size); });
}

void MemoryPool::release(Blocks::iterator block, VkDeviceSize offset, VkDeviceSize size) {
  std::unique_lock lock(mutex_);
  block->ranges.release(offset, size);
  if (block->ranges.used() > 0) return;
  if (background_ != nullptr && block->shared && emptyBlocks(block->type, block->kind) == 1) return;
  bytesHeld_ -= block->ranges.capacity();
  Blocks leaving;
  leaving.splice(leaving.end(), blocks_, block);
  Background* const background = background_;
  lock.unlock();
  if (background != nullptr) background->discard(std::make_shared<Blocks>(std::move(leaving)));
}

void MemoryPool::setBackground(Background* background) {
  const std::scoped_lock lock(mutex_);
  background_ = background;
  blocks_.remove_if([&](const Block& block) {
    if (block.ranges.used() == 0) bytesHeld_ -= block.ranges.capacity();
    return block.ranges.used() == 0;
  });
}

MemoryPool::Allocation::~Allocation() {
  if (pool_ != nullptr) pool_->release(block_, offset_, size_);
}

}  // namespace sconce::gpu
