#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

namespace sconce::render {

/// The bytes that a frame may still send to the GPU.
class UploadBudget {
 public:
  explicit UploadBudget(std::uint64_t bytes = std::numeric_limits<std::uint64_t>::max()) : left_(bytes) {}

  [[nodiscard]] std::uint64_t left() const { return left_; }
  [[nodiscard]] bool spent() const { return left_ == 0; }
  void spend(std::uint64_t bytes) { left_ -= std::min(left_, bytes); }

  /// Spends the budget on up to `count` items of that size, and returns how many. Any budget left admits one, so that
  /// any budget makes progress.
  template <class Count>
  Count take(Count count, std::uint64_t bytesEach) {
    const std::uint64_t taken = spent() ? 0 : std::min<std::uint64_t>(count, (left_ - 1) / bytesEach + 1);
    spend(taken * bytesEach);
    return static_cast<Count>(taken);
  }

 private:
  std::uint64_t left_;
};

}  // namespace sconce::render
