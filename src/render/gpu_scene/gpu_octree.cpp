#include "render/gpu_scene/gpu_octree.hpp"

#include <algorithm>

namespace sconce::render {

static_assert(kTreeCellItems == kCellItems && kMaxOctreeDepth <= kMaxTreeDepth, "octree_walk.glsl relies on these");

void GpuOctree::update(const Uploader& uploader, const OctreeLayout& tree, const OctreeChanges& changes) {
  for (const uint32_t index : changes.nodes.indices()) {
    if (index >= tree.nodes.size()) continue;
    const OctreeNode& node = tree.nodes[index];
    const bool empty = node.bounds.empty();
    GpuTreeNode record{empty ? vec3(0) : node.bounds.center(), node.firstCell,
                       empty ? vec3(0) : node.bounds.halfSize()};
    record.children = node.children;
    nodes_.set(index, record);
  }
  for (const uint32_t index : changes.cells.indices()) {
    if (index >= tree.cells.size()) continue;
    const OctreeCell& cell = tree.cells[index];
    GpuTreeCell record{.next = cell.next};
    for (uint32_t i = 0; i < kCellItems; ++i) record.items[i] = i < cell.count ? cell.items[i] : kNone;
    cells_.set(index, record);
  }
  nodes_.upload(uploader);
  cells_.upload(uploader);
}

void Subtrees::find(const OctreeLayout& tree, const Frustum& frustum, const vec3& eye) {
  constexpr uint32_t kSmall = 512, kLarge = 16384;
  found_.clear();
  if (tree.root != kNone) pending_.push_back(tree.root);
  while (!pending_.empty()) {
    const uint32_t index = pending_.back();
    pending_.pop_back();
    const OctreeNode& node = tree.nodes[index];
    if (node.itemCount == 0 || !frustum.touches(node.bounds)) continue;
    const float distance = glm::distance(eye, glm::clamp(eye, node.bounds.min, node.bounds.max));
    if (node.itemCount <= (distance < glm::length(node.bounds.halfSize()) ? kSmall : kLarge)) {
      found_.push_back({distance, index, node.itemCount});
      continue;
    }
    if (node.firstCell != kNone) found_.push_back({distance, node.firstCell | kTreeCellBit, 0});
    std::ranges::copy_if(node.children, std::back_inserter(pending_), [](uint32_t child) { return child != kNone; });
  }
  std::ranges::sort(found_, {}, &Subtree::distance);
  roots_.clear();
  for (const Subtree& subtree : found_) roots_.push_back(subtree.root);
}

std::size_t Subtrees::rootsHolding(uint32_t items) const {
  std::size_t count = 0;
  for (uint32_t held = 0; count < found_.size() && held < items; ++count) held += found_[count].itemCount;
  return count;
}

}  // namespace sconce::render
