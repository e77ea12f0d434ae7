#pragma once

#include <cstdint>
#include <map>
#include <optional>

namespace sconce::gpu {

/// Hands out parts of a range of numbers, lowest first, and joins them again as they come back.
class RangeAllocator {
 public:
  explicit RangeAllocator(std::uint64_t capacity = 0) { grow(capacity); }

  /// The start of `size` units, or nothing if no gap holds them.
  std::optional<std::uint64_t> allocate(std::uint64_t size, std::uint64_t alignment = 1);
  [[nodiscard]] bool fits(std::uint64_t size) const;
  void release(std::uint64_t start, std::uint64_t size);
  void grow(std::uint64_t capacity);

  [[nodiscard]] std::uint64_t capacity() const { return capacity_; }
  [[nodiscard]] std::uint64_t used() const { return used_; }

 private:
  std::map<std::uint64_t, std::uint64_t> gaps_;  // Start to end.
  std::uint64_t capacity_ = 0, used_ = 0;
};

}  // namespace sconce::gpu
