#include "gpu/staging.hpp"

#include <algorithm>

namespace sconce::gpu {
namespace {

constexpr VkDeviceSize kChunkSize = 2 << 20;
constexpr VkDeviceSize kAlignment = 256;  // The largest that Vulkan lets a device ask of a buffer offset.
constexpr std::size_t kMaxChunksKept = 8;

}  // namespace

Staged StagingArena::allocate(Device& device, VkDeviceSize size) {
  size = std::max<VkDeviceSize>(size, 4);
  const VkDeviceSize padded = (size + kAlignment - 1) / kAlignment * kAlignment;
  auto chunk = std::ranges::find_if(chunks_, [&](const Chunk& c) { return c.used + padded <= c.buffer.size(); });
  if (chunk == chunks_.end()) {
    chunk = chunks_.insert(chunk, {Buffer(device, std::max(padded, kChunkSize), "uploads", MemoryUse::kUpload)});
  }
  const VkDeviceSize offset = std::exchange(chunk->used, chunk->used + padded);
  return {chunk->buffer.handle(), offset, size, chunk->buffer.mapped() + offset};
}

void StagingArena::reset(bool keepAll, bool keepIdle) {
  // What loading a level took is given back; what a busy frame takes is kept.
  if (!keepAll) {
    const bool idle = keepIdle || std::ranges::all_of(chunks_, [](const Chunk& chunk) { return chunk.used == 0; });
    std::erase_if(chunks_, [&](const Chunk& chunk) {
      const VkDeviceSize size = chunk.buffer.size();
      const bool tooLarge = size > kChunkSize && chunk.used < size / 4;
      return ((chunk.used == 0 || tooLarge) && !idle) || size > 4 * kChunkSize;
    });
    if (chunks_.size() > kMaxChunksKept) chunks_.resize(kMaxChunksKept);
  }
  for (Chunk& chunk : chunks_) chunk.used = 0;
}

}  // namespace sconce::gpu
