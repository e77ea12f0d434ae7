#include "gpu/growing_buffer.hpp"

#include <algorithm>

namespace sconce::gpu {

const Buffer& GrowingBuffer::reserve(Commands& commands, VkDeviceSize bytes) {
  if (buffer_ && bytes <= buffer_.size()) return buffer_;
  constexpr VkDeviceSize kMinimum = 16 << 10;
  const VkDeviceSize held = buffer_.size(), limit = commands.device().largestBuffer();
  const VkDeviceSize roomy = std::max({kMinimum, bytes + bytes / 8, held + held / 2}) / 4 * 4;
  Buffer larger(commands.device(), std::max(std::min(roomy, limit), bytes), name_);
  if (held > 0) commands.copy(buffer_, larger, held);
  commands.fill(larger, 0, held);
  buffer_ = std::move(larger);
  return buffer_;
}

void BufferPool::reserve(Commands& commands, std::size_t count) {
  if (count > 0) ranges_.grow(storage_.reserve(commands, bytesWith(count)).size() / elementBytes_);
}

BufferPool::Range BufferPool::allocate(Commands& commands, std::size_t count) {
  if (count == 0) return {};
  std::optional<uint64_t> first = ranges_.allocate(count);
  if (!first) {
    ranges_.grow(storage_.reserve(commands, (ranges_.capacity() + count) * elementBytes_).size() / elementBytes_);
    first = ranges_.allocate(count);
  }
  return {static_cast<uint32_t>(first.value_or(0)), static_cast<uint32_t>(count)};
}

void BufferPool::release(Range range) {
  if (range.count > 0) ranges_.release(range.first, range.count);
}

}  // namespace sconce::gpu
