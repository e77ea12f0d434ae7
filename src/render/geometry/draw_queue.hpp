#pragma once

#include "render/geometry/cluster_queue.hpp"
#include "render/geometry/surface_pipelines.hpp"

namespace sconce::render {

/// A run of groups.
struct GroupRange {
  uint32_t first = 0, end = 0;

  [[nodiscard]] bool empty() const { return first == end; }
};

/// The slow twin of culling on the GPU: the instances of these groups that are in the frustum, group by group.
std::vector<uint32_t> cullOnCpu(const FrameContext& frame, const GpuScene& scene, GroupRange groups);

/// Culls a view's instances on the GPU. Those that pass go on to `clusters`, or else into the indirect draws of their
/// groups. An instance is queued once in a frame, whichever call finds it.
class DrawQueue {
 public:
  /// Empties the queue.
  void begin(const FrameContext& frame, const GpuScene& scene);

  /// Whether `keepVisible` has ever run.
  [[nodiscard]] bool hasHistory() const { return static_cast<bool>(visibleBefore_.buffer()); }
  /// Queues for the first phase the instances that `keepVisible` last kept, if they are in the frustum.
  void queuePrevious(const FrameContext& frame, const GpuScene& scene, const gpu::Buffer& depthPyramid);
  /// Queues what passes in these subtrees of the octree; in all of the scene where the settings use none.
  void queueVisible(const FrameContext& frame, const GpuScene& scene, const gpu::Buffer& depthPyramid,
                    std::span<const uint32_t> roots, Culling culling, uint32_t phase);
  /// Of what this frame has queued, keeps what the finished depth does not hide.
  void keepVisible(const FrameContext& frame, const GpuScene& scene, const gpu::Buffer& depthPyramid);

  /// Turns what was queued for these groups since the last call into draws. At most kMaxPhases times a frame.
  void writeDraws(const FrameContext& frame, const GpuScene& scene, GroupRange groups);
  /// Issues the draws last written. Drawing must have begun. `own` is what the pass's fragment shader adds.
  void draw(const FrameContext& frame, const GpuScene& scene, GroupRange groups, SurfacePipelines& pipelines,
            const gpu::Bindings& own) const;

  /// A word for each group counts those draws, from `firstDrawCount` on. A shader may zero them.
  [[nodiscard]] const gpu::Buffer& drawCounts() const { return commandCounts_.buffer(); }
  [[nodiscard]] uint32_t firstDrawCount(const GpuScene& scene) const {
    return (phase_ - 1) * static_cast<uint32_t>(scene.batches.groups().size());
  }

  [[nodiscard]] ClusterQueue& clusters() { return clusters_; }
  void bindTo(gpu::Bindings& bindings) const;

 private:
  static constexpr uint32_t kMaxPhases = 4;

  gpu::GrowingBuffer drawList_{"the draw list"}, queued_{"queued instances"}, queuedIn_{"draw stamps"};
  gpu::GrowingBuffer batchCounts_{"batch counts"}, commands_{"draws"}, commandCounts_{"draw counts"};
  gpu::GrowingBuffer visibleBefore_{"visible instances"};
  ClusterQueue clusters_;
  uint32_t phase_ = 0;  // Of the draws.
};

}  // namespace sconce::render
