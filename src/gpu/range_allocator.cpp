#include "gpu/range_allocator.hpp"

#include <algorithm>
#include <utility>

namespace sconce::gpu {

std::optional<std::uint64_t> RangeAllocator::allocate(std::uint64_t size, std::uint64_t alignment) {
  if (size == 0) return 0;
  for (auto [begin, end] : gaps_) {
    const std::uint64_t start = (begin + alignment - 1) / alignment * alignment;
    if (start + size > end) continue;
    gaps_.erase(begin);
    if (begin < start) gaps_[begin] = start;
    if (start + size < end) gaps_[start + size] = end;
    used_ += size;
    return start;
  }
  return std::nullopt;
}

bool RangeAllocator::fits(std::uint64_t size) const {
  return size == 0 || std::ranges::any_of(gaps_, [&](const auto& gap) { return gap.second - gap.first >= size; });
}

void RangeAllocator::release(std::uint64_t start, std::uint64_t size) {
  if (size == 0) return;
  used_ -= size;
  std::uint64_t end = start + size;
  if (const auto following = gaps_.find(end); following != gaps_.end()) {
    end = following->second;
    gaps_.erase(following);
  }
  const auto after = gaps_.lower_bound(start);
  if (after != gaps_.begin() && std::prev(after)->second == start) start = std::prev(after)->first;
  gaps_[start] = end;
}

void RangeAllocator::grow(std::uint64_t capacity) {
  const std::uint64_t added = capacity - capacity_;
  used_ += added;
  release(std::exchange(capacity_, capacity), added);
}

}  // namespace sconce::gpu
