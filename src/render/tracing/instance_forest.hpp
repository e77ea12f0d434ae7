#pragma once

#include "render/tracing/bvh_pool.hpp"
#include "scene/scene_data.hpp"

namespace sconce::render {

/// A top-level BVH whose update cost follows the number of changes. Neighbours share a block with a tree of its own,
/// which is refitted when they move and rebuilt when they come or go; a small tree over the blocks joins them.
class InstanceForest {
 public:
  /// Any thread may call it.
  using Describe = std::function<BvhInstance(uint32_t instance)>;

  /// `root` is its number among the pool's roots. With `drift`, instances are regrouped once their blocks overlap too
  /// much.
  InstanceForest(const SceneData& scene, uint32_t root, bool drift) : scene_(scene), root_(root), drift_(drift) {}

  /// Adds an instance, or notes a change to it. At most one of these two for each instance between two commits.
  void set(uint32_t instance);
  /// Does nothing for an instance that is not there.
  void erase(uint32_t instance);

  void commit(gpu::Commands& commands, BvhPool& pool, const Describe& describe);

 private:
  struct Block {
    std::vector<uint32_t> instances, changed;
    Bvh tree;
    Aabb bounds;
    double costWhenBuilt = 0;
    BvhPool::Range range;
    bool stale = false;  // Instances have come or gone.
  };
  struct Place {
    uint32_t block = kNone, leaf = 0;
  };

  [[nodiscard]] std::vector<Aabb> boxesOf(std::span<const uint32_t> instances) const;
  [[nodiscard]] double blockArea() const;
  void join(uint32_t block, uint32_t instance);
  uint32_t emptyBlock();
  void dissolve(Block& block);
  void joinNearest(uint32_t instance);
  void placeArrivals();
  void refresh(Block& block, const Describe& describe);
  void writeTop(gpu::Commands& commands, BvhPool& pool);

  const SceneData& scene_;
  uint32_t root_;
  bool drift_;
  std::vector<Place> places_;
  std::vector<Block> blocks_;
  std::vector<uint32_t> arrivals_;
  ChangedSet touched_;  // Blocks.
  BvhPool::Range top_;
  double areaWhenGrouped_ = 0;
};

}  // namespace sconce::render
