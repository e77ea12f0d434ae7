#include "render/gpu_scene/subtrees.hpp"

#include <algorithm>

namespace sconce::render {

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
