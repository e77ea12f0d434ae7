#pragma once

#include "render/gpu_scene/scene_types.h"
#include "render/gpu_scene/table.hpp"
#include "scene/scene_data.hpp"

namespace sconce::render {

/// An octree's copy on the GPU.
class GpuOctree {
 public:
  void update(const Uploader& uploader, const OctreeLayout& tree, const OctreeChanges& changes);
  [[nodiscard]] const gpu::Buffer& nodes() const { return nodes_.buffer(); }
  [[nodiscard]] const gpu::Buffer& cells() const { return cells_.buffer(); }

 private:
  Table<GpuTreeNode> nodes_{"octree nodes"};
  Table<GpuTreeCell> cells_{"octree cells"};
};

/// Cuts the part of an octree that is in a frustum into subtrees, one for each workgroup that will walk it. They are
/// small near the eye and large far from it, where most are hidden whole.
class Subtrees {
 public:
  void find(const OctreeLayout& tree, const Frustum& frustum, const vec3& eye);

  /// Nodes, and cells marked by kTreeCellBit, nearest first.
  [[nodiscard]] std::span<const uint32_t> roots() const { return roots_; }
  /// How many of the first roots it takes to hold that many items.
  [[nodiscard]] std::size_t rootsHolding(uint32_t items) const;

 private:
  struct Subtree {
    float distance;
    uint32_t root, itemCount;
  };
  std::vector<Subtree> found_;
  std::vector<uint32_t> pending_, roots_;
};

}  // namespace sconce::render
