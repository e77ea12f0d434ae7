#include "gpu/buffer_pool.hpp"

namespace sconce::gpu {

bool BufferPool::reserveAhead(Commands& commands, std::size_t count) {
  if (ranges_.fits(count)) return true;
  storage_.reserveAhead(commands, (ranges_.capacity() + count) * elementBytes_);
  ranges_.grow(storage_.buffer().size() / elementBytes_);
  return ranges_.fits(count);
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
