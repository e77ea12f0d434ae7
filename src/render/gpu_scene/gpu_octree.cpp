#include "render/gpu_scene/gpu_octree.hpp"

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

}  // namespace sconce::render
