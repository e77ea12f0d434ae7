#pragma once

#include "render/common/frame_context.hpp"
#include "render/geometry/cluster_types.h"
#include "render/gpu_scene/gpu_scene.hpp"

namespace sconce::render {

/// Chooses and culls the clusters of a view's instances, phase by phase, as cluster_types.h describes.
class ClusterQueue {
 public:
  /// The visible clusters of one instance, where the CPU has listed them.
  struct Run {
    uint32_t first, count, kind;
  };

  void begin(const FrameContext& frame, const GpuScene& scene);
  /// Lists the visible clusters of the instances that were queued for a phase. `occlusion` is a kAgainst value.
  void cull(const FrameContext& frame, const GpuScene& scene, const gpu::Buffer& depthPyramid, uint32_t phase,
            uint32_t occlusion);
  /// The slow twin: lists all the chosen clusters of these instances.
  std::vector<Run> listOnCpu(const FrameContext& frame, const GpuScene& scene, std::span<const uint32_t> instances);
  /// Makes more room for later frames, after one that had too little.
  void noteOverflow() { capacityDoublings_ = std::min(capacityDoublings_ + 1, kMaxCapacityDoublings); }

  /// A team of 32 threads for each cluster that a phase has listed.
  [[nodiscard]] gpu::IndirectGroups visibleIn(uint32_t phase) const;
  void bindTo(gpu::Bindings& bindings) const;

 private:
  static constexpr uint32_t kMaxCapacityDoublings = 6;

  gpu::GrowingBuffer work_{"cluster counts"}, spans_{"spans of clusters"}, visible_{"visible clusters"};
  uint32_t capacityDoublings_ = 0;  // Doublings.
};

}  // namespace sconce::render
