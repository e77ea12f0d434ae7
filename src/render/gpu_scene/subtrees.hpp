#pragma once

#include <span>
#include <vector>

#include "render/gpu_scene/scene_types.h"
#include "scene/scene_data.hpp"

namespace sconce::render {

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
