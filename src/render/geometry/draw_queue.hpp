#pragma once

#include "render/common/frame_context.hpp"
#include "render/geometry/surface_pipelines.hpp"

namespace sconce::render {

/// A run of groups.
struct GroupRange {
  uint32_t first = 0, end = 0;

  [[nodiscard]] bool empty() const { return first == end; }
};

/// The instances that culling has let through, as the indirect draws of each group.
class DrawQueue {
 public:
  explicit DrawQueue(SurfacePipelines& pipelines) : pipelines_(pipelines) {}

  /// Empties the queue and binds the slots of queue_draw.glsl.
  void begin(const FrameContext& frame);
  /// Turns what was queued for these groups since the last call into draws. At most kMaxPhases times a frame.
  void writeDraws(const FrameContext& frame, GroupRange groups);
  /// Issues the draws last written. Drawing must have begun.
  void draw(const FrameContext& frame, GroupRange groups);

  /// All that was queued in this frame, as an INSTANCE_LIST.
  [[nodiscard]] const gpu::Buffer& queued() const { return queued_.buffer(); }

 private:
  static constexpr uint32_t kMaxPhases = 4;
  template <class Issue>
  void drawGroup(const FrameContext& frame, const DrawState& state, Issue issue);
  void drawOneByOne(const FrameContext& frame, GroupRange groups);

  SurfacePipelines& pipelines_;
  gpu::GrowingBuffer drawList_{"the draw list"}, queued_{"drawn instances"}, queuedIn_{"draw stamps"};
  gpu::GrowingBuffer batchCounts_{"batch counts"}, commands_{"draws"}, commandCounts_{"draw counts"};
  uint32_t phase_ = 0;
};

/// Makes an empty INSTANCE_LIST with room for all of the scene's instances.
const gpu::Buffer& clearInstanceList(const FrameContext& frame, gpu::GrowingBuffer& list);

}  // namespace sconce::render
