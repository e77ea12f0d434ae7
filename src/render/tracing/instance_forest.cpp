#include "render/tracing/instance_forest.hpp"

#include <algorithm>

#include "core/parallel_for.hpp"

namespace sconce::render {
namespace {

/// A block of this many is rebuilt in about 0.2 ms. It may grow to twice that.
constexpr std::size_t kBlockInstances = 512;
/// A refitted tree is rebuilt once its SAH cost has grown by this factor.
constexpr double kToleratedGrowth = 1.4;
constexpr std::size_t kMinBlocksForThreads = 32;

void writeLeaf(const BvhInstance& instance, std::span<uvec4> leaf) {
  std::ranges::copy(std::bit_cast<std::array<uvec4, kInstanceWords>>(instance), leaf.begin());
}

/// As it lies in the pool.
std::array<uvec4, kNodeWords> rootOf(const Bvh& tree, const BvhPool::Range& range) {
  BvhNode root = tree.nodeAt(0);
  root.firstChild += range.first;
  return std::bit_cast<std::array<uvec4, kNodeWords>>(root);
}

}  // namespace

void InstanceForest::set(uint32_t instance) {
  places_.resize(scene_.instances.size());
  const uint32_t block = places_[instance].block;
  if (block == kNone) return arrivals_.push_back(instance);
  blocks_[block].changed.push_back(instance);
  touched_.add(block);
}

void InstanceForest::erase(uint32_t instance) {
  if (instance >= places_.size() || places_[instance].block == kNone) return;
  const uint32_t block = std::exchange(places_[instance].block, kNone);
  std::erase(blocks_[block].instances, instance);
  blocks_[block].stale = true;
  touched_.add(block);
}

std::vector<Aabb> InstanceForest::boxesOf(std::span<const uint32_t> instances) const {
  std::vector<Aabb> boxes(instances.size());
  std::ranges::transform(instances, boxes.begin(), [&](uint32_t i) { return scene_.instances[i].bounds; });
  return boxes;
}

double InstanceForest::blockArea() const {
  double area = 0;
  for (const Block& block : blocks_) area += block.instances.empty() ? 0 : areaOf(block.bounds);
  return area;
}

void InstanceForest::join(uint32_t block, uint32_t instance) {
  places_[instance].block = block;
  blocks_[block].instances.push_back(instance);
  blocks_[block].bounds.add(scene_.instances[instance].bounds);
  blocks_[block].stale = true;
  touched_.add(block);
}

uint32_t InstanceForest::emptyBlock() {
  const auto index = static_cast<uint32_t>(
      std::ranges::find_if(blocks_, [](const Block& block) { return block.instances.empty(); }) - blocks_.begin());
  if (index == blocks_.size()) blocks_.emplace_back();
  blocks_[index].bounds = {};
  return index;
}

void InstanceForest::dissolve(Block& block) {
  arrivals_.insert(arrivals_.end(), block.instances.begin(), block.instances.end());
  block.instances.clear();
  touched_.add(static_cast<uint32_t>(&block - blocks_.data()));
}

void InstanceForest::joinNearest(uint32_t instance) {
  uint32_t nearest = kNone;
  double least = std::numeric_limits<double>::infinity();
  for (uint32_t index = 0; index < blocks_.size(); ++index) {
    const Block& block = blocks_[index];
    if (block.instances.empty()) continue;
    Aabb joined = block.bounds;
    joined.add(scene_.instances[instance].bounds);
    const double area = areaOf(block.bounds), growth = areaOf(joined) - area;
    // A distant instance would stretch a well-filled block over all the others.
    if (growth >= least || (growth > area && block.instances.size() > kBlockInstances / 8)) continue;
    least = growth;
    nearest = index;
  }
  join(nearest != kNone ? nearest : emptyBlock(), instance);
}

void InstanceForest::placeArrivals() {
  if (arrivals_.size() <= kBlockInstances / 4) {
    for (const uint32_t instance : arrivals_) joinNearest(instance);
    arrivals_.clear();
  }
  const bool mingled = drift_ && blocks_.size() > 1 && blockArea() > kToleratedGrowth * areaWhenGrouped_;
  for (Block& block : blocks_) {
    if (mingled || block.instances.size() > 2 * kBlockInstances) dissolve(block);
  }
  for (const std::vector<uint32_t>& group : groupBoxes(boxesOf(arrivals_), kBlockInstances)) {
    const uint32_t block = emptyBlock();
    for (const uint32_t item : group) join(block, arrivals_[item]);
  }
  if (!arrivals_.empty()) areaWhenGrouped_ = blockArea();
  arrivals_.clear();
}

void InstanceForest::refresh(Block& block, const Describe& describe) {
  const auto refit = [&] {
    const Refit fit = refitBvh(block.tree, [&](const uvec4& leaf) { return scene_.instances[leaf.x].bounds; });
    block.bounds = fit.bounds;
    return fit.cost;
  };
  const std::vector<uint32_t> changed = std::exchange(block.changed, {});
  if (block.instances.empty()) {
    block.tree = {};
    return;
  }
  if (!std::exchange(block.stale, false)) {
    for (const uint32_t i : changed) writeLeaf(describe(i), std::span(block.tree.words).subspan(places_[i].leaf));
    if (refit() <= kToleratedGrowth * block.costWhenBuilt) return;
  }
  block.tree =
      buildBvh(boxesOf(block.instances), kInstanceWords, [&](uint32_t item, uint32_t address, std::span<uvec4> leaf) {
        places_[block.instances[item]].leaf = address;
        writeLeaf(describe(block.instances[item]), leaf);
      });
  block.costWhenBuilt = refit();
}

void InstanceForest::writeTop(gpu::Commands& commands, BvhPool& pool) {
  std::vector<std::array<uvec4, kNodeWords>> roots;
  std::vector<Aabb> boxes;
  for (const Block& block : blocks_) {
    if (block.instances.empty()) continue;
    roots.push_back(rootOf(block.tree, block.range));
    boxes.push_back(block.bounds);
  }
  if (roots.size() == 1) return pool.writeRoot(root_, roots.front());
  Bvh top = buildBvh(boxes, kNodeWords, [&](uint32_t item, uint32_t, std::span<uvec4> leaf) {
    std::ranges::copy(roots[item], leaf.begin());
  });
  top.graftLeaves();
  pool.write(commands, top, top_);
  pool.writeRoot(root_, rootOf(top, top_));
}

void InstanceForest::commit(gpu::Commands& commands, BvhPool& pool, const Describe& describe) {
  if (arrivals_.empty() && touched_.indices().empty()) return;
  placeArrivals();
  const std::span<const uint32_t> touched = touched_.indices();
  const auto refreshOne = [&](std::size_t i) { refresh(blocks_[touched[i]], describe); };
  const auto stale = std::ranges::count_if(touched, [&](uint32_t block) { return blocks_[block].stale; });
  if (static_cast<std::size_t>(stale) >= kMinBlocksForThreads) {
    parallelFor(touched.size(), refreshOne);
  } else {
    for (std::size_t i = 0; i < touched.size(); ++i) refreshOne(i);
  }
  for (const uint32_t block : touched) pool.write(commands, blocks_[block].tree, blocks_[block].range);
  touched_.clear();
  writeTop(commands, pool);
}

}  // namespace sconce::render
