#include "render/tracing/bvh_pool.hpp"

#include <algorithm>
#include <numeric>

namespace sconce::render {

static_assert(kNodeWords == kBvhNodeWords);

BvhPool::Range BvhPool::allocate(gpu::Commands& commands, std::size_t words) {
  if (!buffer()) words_.allocate(commands, std::size_t{kRootCount} * kNodeWords);
  return words_.allocate(commands, words);
}

void BvhPool::reserve(gpu::Commands& commands, std::size_t words) {
  allocate(commands, 0);
  words_.reserve(commands, words);
}

BvhPool::Range BvhPool::addMesh(gpu::Commands& commands, const Bvh& tree) {
  const Range range = allocate(commands, tree.words.size() + (tree.nodes.size() + 3) / 4);
  std::vector<uvec4> words;
  words.reserve(range.count);
  tree.relocate(range.first, words);
  words.resize(range.count);
  for (std::size_t i = 0; i < tree.nodes.size(); ++i)
    words[tree.words.size() + i / 4][static_cast<int>(i % 4)] = tree.nodes[i];
  commands.copy(commands.stage<uvec4>(words), buffer(), VkDeviceSize{range.first} * sizeof(uvec4));
  return range;
}

void BvhPool::write(gpu::Commands& commands, const Bvh& tree, Range& range) {
  if (range.count != tree.words.size()) {
    release(range);
    range = allocate(commands, tree.words.size());
  }
  tree.relocate(range.first, written_);
  noteWritten(range.first);
}

void BvhPool::writeRoot(uint32_t number, std::span<const uvec4, kNodeWords> node) {
  written_.insert(written_.end(), node.begin(), node.end());
  noteWritten(number * kNodeWords);
}

void BvhPool::noteWritten(uint32_t address) {
  const auto known = static_cast<std::ptrdiff_t>(places_.size());
  places_.resize(written_.size());
  std::iota(places_.begin() + known, places_.end(), address);
}

void BvhPool::upload(const Uploader& uploader) {
  allocate(uploader.commands, 0);
  uploader.scatter(buffer(), places_, written_.data(), 4);
  constexpr std::size_t kMaxKept = 1 << 17;  // A level's worth is given back.
  const bool large = written_.size() > kMaxKept;
  written_.clear();
  places_.clear();
  if (large) {
    written_.shrink_to_fit();
    places_.shrink_to_fit();
  }
}

}  // namespace sconce::render
