#include "gpu/growing_buffer.hpp"

#include <algorithm>

namespace sconce::gpu {

VkDeviceSize GrowingBuffer::grownSize(const Device& device, VkDeviceSize bytes) const {
  constexpr VkDeviceSize kMinimum = 16 << 10, kMaxSpare = 1 << 20;
  const VkDeviceSize held = buffer_.size(), spare = std::min(bytes / 8, kMaxSpare);
  const VkDeviceSize roomy = std::max({kMinimum, bytes + spare, held + held / 2}) / 4 * 4;
  return std::max(std::min(roomy, device.largestBuffer()), bytes);
}

void GrowingBuffer::moveInto(Commands& commands, Buffer larger) {
  const VkDeviceSize held = buffer_.size();
  if (held > 0) commands.copy(buffer_, larger, held);
  commands.fill(larger, 0, held);
  buffer_ = std::move(larger);
}

const Buffer& GrowingBuffer::reserve(Commands& commands, VkDeviceSize bytes) {
  if (!buffer_ || bytes > buffer_.size())
    moveInto(commands, {commands.device(), grownSize(commands.device(), bytes), name_});
  return buffer_;
}

bool GrowingBuffer::reserveAhead(Commands& commands, VkDeviceSize bytes) {
  constexpr VkDeviceSize kLargestQuickBytes = 4 << 20;  // Up to this size, a buffer is suballocated from a block.
  Device& device = commands.device();
  if (grownSize(device, bytes) <= kLargestQuickBytes) reserve(commands, bytes);
  if (bytes > buffer_.size() && !making_) {
    next_ = std::make_shared<Buffer>();
    making_ = device.background().start([&device, next = next_, size = grownSize(device, bytes), name = name_] {
      *next = {device, size, name};
    });
  }
  if (making_ && making_.done()) {
    making_ = {};
    if (next_->size() > buffer_.size()) moveInto(commands, std::move(*next_));
    next_.reset();
  }
  return bytes <= buffer_.size();
}

}  // namespace sconce::gpu
