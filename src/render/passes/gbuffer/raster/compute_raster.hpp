#pragma once

#include "render/geometry/cluster_queue.hpp"
#include "render/passes/gbuffer/gbuffer.hpp"
#include "render/passes/gbuffer/raster/raster_types.h"

namespace sconce::render {

/// Draws a view's clusters in compute, into a visibility buffer.
class ComputeRaster {
 public:
  /// Whether its buffers can hold a picture of this size.
  static bool serves(const gpu::Device& device, uvec2 size);
  static std::vector<Shader> shaders();

  ComputeRaster(gpu::Device& device, uvec2 size);

  void begin(const FrameContext& frame, const GpuScene& scene);
  /// Draws a phase's clusters, and builds the depth pyramid.
  void draw(const FrameContext& frame, const GpuScene& scene, const ClusterQueue& clusters, const GBuffer& gbuffer,
            RasterPush push);

  void bindTo(gpu::Bindings& bindings) const;

  /// Of all opaque surfaces, once resolved. Shaders cannot write a depth attachment, and only a buffer can be copied to
  /// one.
  [[nodiscard]] const gpu::Image& depth() const { return depth_; }
  [[nodiscard]] const gpu::Buffer& depthTexels() const { return depthTexels_; }

 private:
  gpu::Buffer visibility_, work_, largeNumbers_, largeRegions_;
  gpu::GrowingBuffer maskedTiles_{"masked triangles' tiles"};
  gpu::Buffer depthTexels_;
  gpu::Image depth_;
};

}  // namespace sconce::render
