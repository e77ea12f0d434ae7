#pragma once

#include "render/passes/gbuffer/raster/compute_raster.hpp"

namespace sconce::render {

/// Culls instances and draws the opaque ones into the G-buffer, with two-phase occlusion culling.
///
/// What was visible in the last frame is drawn first, and everything else is tested against the depth that this
/// gives, so nothing arrives a frame late. In a large level the rest is drawn near before far: otherwise a wall that
/// turns into view would leave a gap through which the whole level passes the test.
class GBufferPass {
 public:
  static const SurfacePipelines::Target kTarget;

  GBufferPass(gpu::Device& device, SurfacePipelines& pipelines, uvec2 size, bool inCompute);

  /// Leaves the transparent instances that are visible in `queue`.
  GBuffer run(const FrameContext& frame, const GpuScene& scene, DrawQueue& queue);

  /// Of the last run.
  [[nodiscard]] GBuffer result() const;

 private:
  /// With the depth of what the hardware has drawn.
  [[nodiscard]] GBuffer targets() const { return {depth_, a_, b_, depthPyramid_, depth_}; }
  void makeTargets(gpu::Device& device, uvec2 size, bool inCompute);
  void drawPhases(const FrameContext& frame, const GpuScene& scene, DrawQueue& queue);
  void drawQueued(const FrameContext& frame, const GpuScene& scene, DrawQueue& queue);
  void drawInHardware(const FrameContext& frame, const GpuScene& scene, DrawQueue& queue, GroupRange groups);

  SurfacePipelines& pipelines_;
  gpu::Image depth_, a_, b_;
  gpu::Buffer depthPyramid_;
  std::optional<ComputeRaster> compute_;
  Subtrees subtrees_;
  bool begun_ = false;  // Whether this frame has drawn a phase.
};

}  // namespace sconce::render
