#pragma once

#include "render/debug/shape_queue.hpp"
#include "render/frame_context.hpp"
#include "render/overlay/overlay_list.hpp"

namespace sconce::render {

/// Draws the debug drawer's shapes over a finished picture. With nothing to draw it records and holds nothing.
///
/// Lines are rasterised in compute, where their cost does not depend on the rate at which a GPU blends.
class DebugPass {
 public:
  /// Needs the G-buffer bound.
  void run(const FrameContext& frame, const DebugShapes& shapes, const gpu::Image& picture);

  /// Those of the last run, for the overlay pass.
  [[nodiscard]] const OverlayList& labels() const { return labels_; }

 private:
  void drawLines(const FrameContext& frame, std::span<const DebugLine> lines, const gpu::Image& picture);
  void placeLabel(const FrameData& frame, const DebugLabel& label);

  gpu::GrowingBuffer lines_{"debug lines"}, canvas_{"the debug lines' canvas"};
  OverlayList labels_;
};

}  // namespace sconce::render
