#pragma once

#include "render/gpu_scene/subtrees.hpp"
#include "render/passes/gbuffer/layer_image.hpp"
#include "render/passes/gbuffer/raster/compute_raster.hpp"
#include "render/passes/gbuffer/raster/hardware_raster.hpp"

namespace sconce::render {

/// What the views of a renderer share.
struct GBufferPipelines {
  explicit GBufferPipelines(const Pipelines& pipelines);

  VisibilityPipelines visibility;
  SurfacePipelines forward;  ///< For what is not made of clusters.
  SurfacePipelines layers;   ///< For their second draw, which fills the LayerImage.
};

/// Culls instances and clusters and draws the opaque ones into the G-buffer, with two-phase occlusion culling.
///
/// What was visible in the last frame is drawn first, and everything else is tested against the depth that this
/// gives, so nothing arrives a frame late. In a large level the rest is drawn near before far: otherwise a wall that
/// turns into view would leave a gap through which the whole level passes the test.
class GBufferPass {
 public:
  static std::vector<Shader> shadersFor(bool inCompute);

  GBufferPass(gpu::Device& device, GBufferPipelines& pipelines, uvec2 size);

  /// Leaves the transparent instances that are visible in `queue`.
  GBuffer run(const FrameContext& frame, const GpuScene& scene, DrawQueue& queue, bool preferCompute);

  /// Of the last run.
  [[nodiscard]] GBuffer result() const;
  [[nodiscard]] bool inCompute() const { return compute_.has_value(); }

 private:
  /// With the depth of what the hardware has drawn.
  [[nodiscard]] GBuffer targets() const { return {depth_, a_, b_, layers_.image(), depthPyramid_, depth_, extent_}; }
  void drawPhases(const FrameContext& frame, const GpuScene& scene, DrawQueue& queue);
  void drawQueued(const FrameContext& frame, const GpuScene& scene, DrawQueue& queue, uint32_t occlusion);
  void drawOneByOne(const FrameContext& frame, const GpuScene& scene, DrawQueue& queue);
  void drawForward(const FrameContext& frame, const GpuScene& scene, DrawQueue& queue);
  /// Into the depth and B, and with `withA` into A too.
  void beginDrawing(gpu::Commands& commands, bool withA);

  SurfacePipelines& forwardPipelines_;
  LayerImage layers_;
  gpu::Image depth_, a_, b_;
  gpu::Buffer depthPyramid_;
  HardwareRaster hardware_;
  std::optional<ComputeRaster> compute_;
  Subtrees subtrees_;
  RasterPush push_{};
  VkExtent2D extent_{};
  bool cleared_ = false;  // The depth, in this frame.
};

}  // namespace sconce::render
