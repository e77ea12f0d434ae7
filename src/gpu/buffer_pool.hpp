#pragma once

#include "gpu/growing_buffer.hpp"
#include "gpu/range_allocator.hpp"

namespace sconce::gpu {

/// Ranges of elements in one growing buffer.
class BufferPool {
 public:
  struct Range {
    uint32_t first = 0, count = 0;
  };

  BufferPool(const char* name, uint32_t elementBytes) : storage_(name), elementBytes_(elementBytes) {}

  /// Grows once for ranges of that many elements in all, which would otherwise leave up to a third of it unused.
  void reserve(Commands& commands, std::size_t count);
  /// The bytes that would be in use with `count` more elements.
  [[nodiscard]] uint64_t bytesWith(std::size_t count) const { return (ranges_.used() + count) * elementBytes_; }
  /// Whether a range of that many would fit now. If not, the pool starts to grow in the background.
  bool reserveAhead(Commands& commands, std::size_t count);
  Range allocate(Commands& commands, std::size_t count);
  void release(Range range);

  /// Allocates a range and fills it with `make(i)`, in order.
  template <class Make>
  Range add(Commands& commands, std::size_t count, Make make) {
    const Range range = allocate(commands, count);
    write(commands, range, 0, range.count, make);
    return range;
  }
  /// Fills `count` elements of a range likewise, from its element `first`.
  template <class Make>
  void write(Commands& commands, Range range, uint32_t first, uint32_t count, Make make) {
    if (count == 0) return;
    const Staged staged = commands.stage(VkDeviceSize{count} * elementBytes_);
    const auto elements = staged.as<decltype(make(std::size_t{}))>();
    for (std::size_t i = 0; i < count; ++i) elements[i] = make(first + i);
    commands.copy(staged, storage_.buffer(), VkDeviceSize{range.first + first} * elementBytes_);
  }
  [[nodiscard]] uint32_t elementBytes() const { return elementBytes_; }

  /// Makes the buffer if nothing has been allocated yet, so that there is one to bind.
  void ensureBuffer(Commands& commands) { storage_.reserve(commands, elementBytes_); }
  [[nodiscard]] const Buffer& buffer() const { return storage_.buffer(); }

 private:
  GrowingBuffer storage_;
  RangeAllocator ranges_;
  uint32_t elementBytes_;
};

}  // namespace sconce::gpu
