#pragma once

#include "gpu/commands.hpp"

namespace sconce::gpu {

/// A buffer that is replaced by a larger one when it runs out, so that a steady frame makes none.
class GrowingBuffer {
 public:
  explicit GrowingBuffer(const char* name) : name_(name) {}

  /// What it held is kept, and the rest is zero.
  const Buffer& reserve(Commands& commands, VkDeviceSize bytes);
  /// Likewise, but a large buffer is made in the background. Returns false until then: ask again in later frames.
  bool reserveAhead(Commands& commands, VkDeviceSize bytes);
  /// Replaces the start of the contents.
  template <class T>
  const Buffer& assign(Commands& commands, std::span<const T> values) {
    reserve(commands, values.size_bytes());
    if (!values.empty()) commands.copy(commands.stage(values), buffer_);
    return buffer_;
  }
  [[nodiscard]] const Buffer& buffer() const { return buffer_; }

 private:
  [[nodiscard]] VkDeviceSize grownSize(const Device& device, VkDeviceSize bytes) const;
  void moveInto(Commands& commands, Buffer larger);

  const char* name_;
  Buffer buffer_;
  std::shared_ptr<Buffer> next_;
  Task making_;
};

}  // namespace sconce::gpu
