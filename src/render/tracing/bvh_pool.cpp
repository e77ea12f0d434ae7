#include "render/tracing/bvh_pool.hpp"

#include <algorithm>
#include <numeric>

#include "render/gpu_scene/mesh_pool.hpp"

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

void BvhPool::sendMesh(gpu::Commands& commands, const Bvh& tree, Range range, uint32_t first, uint32_t count) {
  // The nodes are in the order of their addresses.
  auto node = std::ranges::lower_bound(tree.nodes, first);
  words_.write(commands, range, first, count, [&](std::size_t address) {
    if (address < tree.words.size()) {
      const bool isNode = node != tree.nodes.end() && *node == address;
      if (isNode) ++node;
      return tree.words[address] + uvec4(0, 0, 0, isNode ? range.first : 0);
    }
    uvec4 listed(0);
    const std::size_t start = 4 * (address - tree.words.size());
    for (int i = 0; i < 4 && start + i < tree.nodes.size(); ++i) listed[i] = tree.nodes[start + i];
    return listed;
  });
}

BvhPool::Range BvhPool::addMesh(gpu::Commands& commands, const Bvh& tree) {
  const Range range = allocate(commands, wordsWithNodeList(tree));
  sendMesh(commands, tree, range, 0, range.count);
  return range;
}

bool BvhPool::streamMesh(gpu::Commands& commands, const Bvh& tree, Range& range, UploadBudget& budget) {
  if (range.count == 0) {
    allocate(commands, 0);
    if (!words_.reserveAhead(commands, wordsWithNodeList(tree))) return false;
    range = allocate(commands, wordsWithNodeList(tree));
    streamed_ = 0;
  }
  const uint32_t count = budget.take(range.count - streamed_, sizeof(uvec4));
  sendMesh(commands, tree, range, streamed_, count);
  streamed_ += count;
  return streamed_ == range.count;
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
  constexpr std::size_t kMaxKept = 1 << 17;  // The memory of a whole level's upload is freed.
  const bool large = written_.size() > kMaxKept;
  written_.clear();
  places_.clear();
  if (large) {
    written_.shrink_to_fit();
    places_.shrink_to_fit();
  }
}

}  // namespace sconce::render
