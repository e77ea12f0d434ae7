#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace sconce {

/// Union-find. A set's representative is its lowest item.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0U); }

  std::uint32_t find(std::uint32_t item) {
    while (parents_[item] != item) {
      parents_[item] = parents_[parents_[item]];
      item = parents_[item];
    }
    return item;
  }
  void join(std::uint32_t a, std::uint32_t b) {
    const std::uint32_t rootA = find(a), rootB = find(b);
    parents_[std::max(rootA, rootB)] = std::min(rootA, rootB);
  }

 private:
  std::vector<std::uint32_t> parents_;
};

}  // namespace sconce
