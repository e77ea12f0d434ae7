#pragma once

#include "render/geometry/draw_queue.hpp"
#include "render/passes/gbuffer/compute_raster.hpp"

namespace sconce::render {

/// Culls instances and draws the opaque ones into the G-buffer.
///
/// What was visible in the last frame is drawn first, and everything else is tested against the depth that this
/// gives, so nothing arrives a frame late. In a large level the rest is drawn near before far: otherwise a wall that
/// turns into view would leave a gap through which the whole level passes the test.
class GBufferPass {
 public:
  GBufferPass(gpu::Device& device, SurfacePipelines& pipelines, uvec2 size, bool inCompute);

  /// Leaves the G-buffer and the depth pyramid bound.
  void run(const FrameContext& frame);

  [[nodiscard]] const gpu::Image& depth() const { return compute_ ? compute_->depth() : attachment_; }
  /// The depth of what the hardware has drawn. The visibility buffer, which is left bound, has the rest.
  [[nodiscard]] const gpu::Image& attachment() const { return attachment_; }
  /// It still holds the transparent instances, which this pass does not draw.
  [[nodiscard]] DrawQueue& queue() { return queue_; }

 private:
  void makeTargets(gpu::Device& device, uvec2 size, bool inCompute);
  void chooseRasteriser(const FrameContext& frame);
  void drawPhases(const FrameContext& frame);
  void cullPrevious(const FrameContext& frame);
  void cullRest(const FrameContext& frame, std::span<const uint32_t> roots);
  void drawQueued(const FrameContext& frame);
  void drawInHardware(const FrameContext& frame);
  void keepVisible(const FrameContext& frame);
  [[nodiscard]] const gpu::Image* hardwareDepth() const { return hardwareGroups_.empty() ? nullptr : &attachment_; }

  gpu::Image attachment_, gbufferA_, gbufferB_;
  gpu::Buffer depthPyramid_;
  gpu::GrowingBuffer noVisibility_{"visibility"};
  std::optional<ComputeRaster> compute_;
  GroupRange hardwareGroups_;
  DrawQueue queue_;
  Subtrees subtrees_;
  gpu::GrowingBuffer visibleBefore_{"visible instances"};
  bool begun_ = false;  // Whether this frame has drawn a phase.
  bool attachmentEmpty_ = false;
};

}  // namespace sconce::render
