#pragma once

#include "render/passes/debug/shape_queue.hpp"
#include "render/passes/overlay/overlay_list.hpp"
#include "render/shadows/virtual_shadow_maps.hpp"

namespace sconce::render {

/// Draws the debug drawer's shapes, and the built-in views that need the GPU's buffers, over a finished picture. With
/// nothing to draw it records nothing.
///
/// Lines are rasterised in compute, where their cost does not depend on the rate at which a GPU blends.
class DebugPass {
 public:
  /// Needs the scene, the G-buffer and the view's lights bound.
  void run(const FrameContext& frame, const DebugShapes& shapes, VirtualShadowMaps& shadows, const gpu::Image& picture);

  /// Those of the last run, for the overlay pass.
  [[nodiscard]] const OverlayList& labels() const { return labels_; }

 private:
  void replacePicture(const FrameContext& frame, VirtualShadowMaps& shadows, const gpu::Image& picture);
  void showAtlas(const FrameContext& frame, VirtualShadowMaps& shadows, const gpu::Image& picture);
  void drawLines(const FrameContext& frame, std::span<const DebugLine> lines, const gpu::Image& picture);
  void addCountLegend(const FrameData& frame);
  void placeLabel(const FrameData& frame, const DebugLabel& label);

  gpu::GrowingBuffer lines_{"debug lines"}, canvas_{"the debug lines' canvas"}, pagesInUse_{"the pages in use"};
  OverlayList labels_;
};

}  // namespace sconce::render
