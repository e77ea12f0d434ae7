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

}  // namespace sconce::render
