#pragma once

#include "render/lights/light_culler.hpp"
#include "render/passes/debug/shape_queue.hpp"
#include "render/passes/gbuffer/gbuffer.hpp"
#include "render/passes/overlay/overlay_list.hpp"
#include "render/shadows/virtual_shadow_maps.hpp"
#include "render/tracing/scene_bvh.hpp"

namespace sconce::render {

/// Draws the debug drawer's shapes, and the built-in views that need the GPU's buffers, over a finished picture. With
/// nothing to draw it records nothing.
///
/// Lines are rasterised in compute, where their cost does not depend on the rate at which a GPU blends.
class DebugPass {
 public:
  /// Returns the labels, for the overlay pass. They hold until the next run.
  const OverlayList& run(const FrameContext& frame, const GpuScene& scene, const SceneBvh& bvh, const GBuffer& gbuffer,
                         const ViewLights& lights, const ShadowMaps& shadows, VirtualShadowMaps& atlas,
                         const DebugShapes& shapes, const gpu::Image& picture);

 private:
  void replacePicture(const FrameContext& frame, const gpu::Bindings& bindings);
  void showAtlas(const FrameContext& frame, const GpuScene& scene, VirtualShadowMaps& atlas,
                 const gpu::Bindings& bindings);
  void drawLines(const FrameContext& frame, const GpuScene& scene, std::span<const DebugLine> lines,
                 gpu::Bindings bindings);
  void addCountLegend(const FrameData& frame);
  void placeLabel(const FrameData& frame, const DebugLabel& label);

  gpu::GrowingBuffer lines_{"debug lines"}, canvas_{"the debug lines' canvas"}, pagesInUse_{"the pages in use"};
  OverlayList labels_;
};

}  // namespace sconce::render
