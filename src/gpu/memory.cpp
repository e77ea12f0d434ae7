#include "gpu/memory.hpp"

#include <algorithm>

namespace sconce::gpu {
namespace {

constexpr VkDeviceSize kMinBlockSize = 16 << 20, kMaxBlockSize = 256 << 20;
/// Little is read back in a usual frame.
constexpr VkDeviceSize kReadbackBlockSize = 1 << 20;

}  // namespace

MemoryPool::MemoryPool(const Context& context) : device_(context.device), profile_(context.profile) {
  vkGetPhysicalDeviceMemoryProperties(context.physical, &properties_);
}

std::vector<uint32_t> MemoryPool::typesFor(uint32_t allowed, MemoryUse use) const {
  constexpr VkMemoryPropertyFlags kHost = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  // Any other bit is for a special purpose, or needs a feature.
  constexpr VkMemoryPropertyFlags kPlain =
      kHost | VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
  const VkMemoryPropertyFlags required = use == MemoryUse::kDevice ? 0 : kHost;
  VkMemoryPropertyFlags preferred = required;
  if (use == MemoryUse::kDevice) preferred |= VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
  if (use == MemoryUse::kReadback) preferred |= VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
  std::vector<uint32_t> types;
  uint32_t heaps = 0;
  for (const VkMemoryPropertyFlags flags : {preferred, required}) {
    for (uint32_t type = 0; type < properties_.memoryTypeCount; ++type) {
      const auto [has, heap] = properties_.memoryTypes[type];
      if (((allowed >> type) & 1) == 0 || (has & flags) != flags || (has & ~kPlain) != 0 || ((heaps >> heap) & 1) != 0)
        continue;
      types.push_back(type);
      heaps |= 1U << heap;
    }
  }
  if (types.empty()) throw Error(ErrorCode::kDeviceFault, "the device has no memory of the kind that a resource needs");
  return types;
}

VkDeviceSize MemoryPool::deviceHeapBytes() const {
  return properties_.memoryHeaps[properties_.memoryTypes[typesFor(~0U, MemoryUse::kDevice)[0]].heapIndex].size;
}

VkDeviceSize MemoryPool::blockSizeFor(VkDeviceSize bytes, MemoryUse use, ResourceKind kind) const {
  VkDeviceSize wanted = bytes > kMinBlockSize / 4 ? bytes : kMinBlockSize;
  if (use == MemoryUse::kReadback) wanted = kReadbackBlockSize;
  if (kind == ResourceKind::kTexture) {
    VkDeviceSize held = 0;
    for (const Block& block : blocks_) held += block.kind == kind ? block.ranges.capacity() : 0;
    wanted = std::clamp(held / 16, kMinBlockSize, kMaxBlockSize);
    // A multiple of this texture's size, since a level's textures tend to have the same size.
    if (bytes > kMinBlockSize / 4) wanted = wanted / bytes * bytes;
  }
  // Past half of the device's allocation count, blocks are as large as possible. The host may need allocations too.
  if (blocks_.size() >= profile_.maxAllocations / 2) wanted = kMaxBlockSize;
  return std::max(std::min(wanted, profile_.maxAllocationBytes), bytes);
}

std::optional<MemoryPool::Block> MemoryPool::makeBlock(uint32_t type, ResourceKind kind, VkDeviceSize size,
                                                       bool shared) const {
  if (size > properties_.memoryHeaps[properties_.memoryTypes[type].heapIndex].size) return std::nullopt;
  const VkMemoryAllocateInfo info{
      .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = size, .memoryTypeIndex = type};
  VkDeviceMemory memory = VK_NULL_HANDLE;
  const VkResult result = vkAllocateMemory(device_, &info, nullptr, &memory);
  if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY) return std::nullopt;
  check(result, "allocate GPU memory");
  Block block{
      .memory = {device_, memory}, .ranges = RangeAllocator(size), .type = type, .kind = kind, .shared = shared};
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
  if (block.fallback) fallbackBytes_ += block.ranges.capacity();
  return blocks_.insert(blocks_.end(), std::move(block));
}

void MemoryPool::forget(const Block& block) {
  bytesHeld_ -= block.ranges.capacity();
  if (block.fallback) fallbackBytes_ -= block.ranges.capacity();
}

std::ptrdiff_t MemoryPool::emptyBlocks(uint32_t type, ResourceKind kind) const {
  return std::ranges::count_if(blocks_, [&](const Block& block) {
    return block.type == type && block.kind == kind && block.ranges.used() == 0;
  });
}

void MemoryPool::addSpare(uint32_t type, ResourceKind kind, VkDeviceSize size) {
  std::optional<Block> spare = makeBlock(type, kind, size, true);
  const std::scoped_lock lock(mutex_);
  if (spare && emptyBlocks(type, kind) == 0) insert(std::move(*spare));
}

void MemoryPool::allocate(Allocation& into, const VkMemoryRequirements& needs, MemoryUse use, ResourceKind kind) {
  if (needs.size > profile_.maxAllocationBytes) {
    throw Error(ErrorCode::kOutOfMemory, "a resource needs " + std::to_string(needs.size >> 20) +
                                             " MB, beyond the device's largest allocation of " +
                                             std::to_string(profile_.maxAllocationBytes >> 20));
  }
  const std::vector<uint32_t> types = typesFor(needs.memoryTypeBits, use);
  for (const uint32_t type : types) {
    if (allocateIn(type, use == MemoryUse::kDevice && type != types[0], into, needs, use, kind)) return;
  }
  check(VK_ERROR_OUT_OF_DEVICE_MEMORY, "allocate GPU memory");
}

bool MemoryPool::allocateIn(uint32_t type, bool fallback, Allocation& into, const VkMemoryRequirements& needs,
                            MemoryUse use, ResourceKind kind) {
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
    if (blocks_.size() >= profile_.maxAllocations) {
      throw Error(ErrorCode::kOutOfMemory,
                  "the device allows no more than " + std::to_string(profile_.maxAllocations) + " allocations");
    }
    const VkDeviceSize size = blockSizeFor(padded, use, kind);
    lock.unlock();
    std::optional<Block> made = makeBlock(type, kind, size, shares);
    if (!made && size > padded) made = makeBlock(type, kind, padded, false);
    if (!made) return false;
    made->fallback = fallback;
    lock.lock();
    block = insert(std::move(*made));
    takeFrom(block);
  }

  const bool opened = block->shared && !block->fallback && block->ranges.used() == needs.size;
  const bool affordsSpare = blocks_.size() < profile_.maxAllocations / 2;
  if (background_ == nullptr || !opened || !affordsSpare || emptyBlocks(type, kind) > 0) return true;
  Background& background = *background_;
  const VkDeviceSize size = blockSizeFor(shares ? padded : 1, MemoryUse::kDevice, kind);
  lock.unlock();
  background.startChore([this, type, kind, size] { addSpare(type, kind, size); });
  return true;
}

void MemoryPool::release(Blocks::iterator block, VkDeviceSize offset, VkDeviceSize size) {
  std::unique_lock lock(mutex_);
  block->ranges.release(offset, size);
  if (block->ranges.used() > 0) return;
  if (background_ != nullptr && block->shared && emptyBlocks(block->type, block->kind) == 1) return;
  forget(*block);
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
    if (block.ranges.used() == 0) forget(block);
    return block.ranges.used() == 0;
  });
}

MemoryPool::Allocation::~Allocation() {
  if (pool_ != nullptr) pool_->release(block_, offset_, size_);
}

}  // namespace sconce::gpu
