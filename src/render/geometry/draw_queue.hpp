#pragma once

#include "render/common/frame_context.hpp"
#include "render/geometry/surface_pipelines.hpp"
#include "render/gpu_scene/gpu_scene.hpp"

namespace sconce::render {

/// A run of groups.
struct GroupRange {
  uint32_t first = 0, end = 0;

  [[nodiscard]] bool empty() const { return first == end; }
};

/// Culls a view's instances on the GPU, and turns those that pass into the indirect draws of each group. An instance is
/// queued once in a frame, whichever call finds it.
class DrawQueue {
 public:
  /// Empties the queue.
  void begin(const FrameContext& frame, const GpuScene& scene);

  /// Whether `keepVisible` has ever run.
  [[nodiscard]] bool remembers() const { return static_cast<bool>(visibleBefore_.buffer()); }
  /// Queues what it last kept, if that is in the frustum.
  void queuePrevious(const FrameContext& frame, const GpuScene& scene, const gpu::Buffer& depthPyramid);
  /// Queues what passes in these subtrees of the octree; in all of the scene where the settings use none.
  void queueVisible(const FrameContext& frame, const GpuScene& scene, const gpu::Buffer& depthPyramid,
                    std::span<const uint32_t> roots, Culling culling);
  /// Of what this frame has queued, keeps what the finished depth does not hide.
  void keepVisible(const FrameContext& frame, const GpuScene& scene, const gpu::Buffer& depthPyramid);

  /// Turns what was queued for these groups since the last call into draws. At most kMaxPhases times a frame.
  void writeDraws(const FrameContext& frame, const GpuScene& scene, GroupRange groups);
  /// Issues the draws last written. Drawing must have begun. `own` is what the pass's fragment shader adds.
  void draw(const FrameContext& frame, const GpuScene& scene, GroupRange groups, SurfacePipelines& pipelines,
            const gpu::Bindings& own) const;

  /// For shaders that take the queued instances themselves, through take_queued.glsl.
  void bindTo(gpu::Bindings& bindings) const;

 private:
  static constexpr uint32_t kMaxPhases = 4;

  gpu::GrowingBuffer drawList_{"the draw list"}, queued_{"queued instances"}, queuedIn_{"draw stamps"};
  gpu::GrowingBuffer batchCounts_{"batch counts"}, commands_{"draws"}, commandCounts_{"draw counts"};
  gpu::GrowingBuffer visibleBefore_{"visible instances"};
  uint32_t phase_ = 0;
};

}  // namespace sconce::render
