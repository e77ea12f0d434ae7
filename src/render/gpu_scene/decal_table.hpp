#pragma once

#include "render/gpu_scene/scene_types.h"
#include "render/gpu_scene/table.hpp"
#include "scene/scene_data.hpp"

namespace sconce::render {

/// The decals' records, and the list of those to draw, from the bottom up.
class DecalTable {
 public:
  void setBudget(uint32_t count) { stale_ = std::exchange(budget_, count) != count || stale_; }
  /// A decal whose material is withheld is left out until that arrives.
  void update(const Uploader& uploader, const SceneData& scene, const ChangedSet& changed,
              const ChangedSet& withheldMaterials);

  [[nodiscard]] uint32_t count() const { return static_cast<uint32_t>(listed_.size()); }
  [[nodiscard]] uint32_t dropped() const { return dropped_; }
  /// These two are there if the count is above 0.
  [[nodiscard]] const gpu::Buffer& records() const { return table_.buffer(); }
  [[nodiscard]] const gpu::Buffer& order() const { return order_.buffer(); }

 private:
  /// The serial number of the oldest decal that is within the budget.
  uint64_t firstKept(const SceneData& scene);

  Table<GpuDecal> table_{"decals"};
  gpu::GrowingBuffer order_{"the order of decals"};
  std::vector<uint32_t> listed_;
  std::vector<uint64_t> serials_;
  uint64_t orderVersion_ = 0;
  uint32_t budget_ = 0, dropped_ = 0;
  bool stale_ = false;
};

}  // namespace sconce::render
