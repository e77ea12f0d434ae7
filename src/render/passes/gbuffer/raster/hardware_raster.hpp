#pragma once

#include "render/geometry/cluster_queue.hpp"
#include "render/passes/gbuffer/gbuffer.hpp"
#include "render/passes/gbuffer/raster/raster_types.h"

namespace sconce::render {

/// For masked triangles and for the rest.
class VisibilityPipelines {
 public:
  explicit VisibilityPipelines(const Pipelines& pipelines) : pipelines_(pipelines) {}

  /// Builds it if need be.
  const gpu::Pipeline& of(bool masked);

 private:
  const Pipelines& pipelines_;
  std::array<std::optional<gpu::Pipeline>, 2> built_;
};

/// Draws a view's clusters with the GPU's own rasteriser: depth, and each pixel's triangle into G-buffer B.
class HardwareRaster {
 public:
  explicit HardwareRaster(VisibilityPipelines& pipelines) : pipelines_(pipelines) {}

  void begin(const FrameContext& frame, const GpuScene& scene);
  /// Lists those of a phase's triangles that may cover a pixel.
  void filter(const FrameContext& frame, const GpuScene& scene, const ClusterQueue& clusters, uint32_t phase);
  /// Draws them, with a call for each kind. Drawing must have begun.
  void draw(const FrameContext& frame, const GpuScene& scene, const ClusterQueue& clusters) const;
  /// The slow twin: a call for each run, and no filter.
  void draw(const FrameContext& frame, const GpuScene& scene, const ClusterQueue& clusters,
            std::span<const ClusterQueue::Run> runs) const;

  void bindTo(gpu::Bindings& bindings) const;

 private:
  void use(const FrameContext& frame, const gpu::Bindings& bindings, uint32_t kind, bool listed) const;

  VisibilityPipelines& pipelines_;
  gpu::GrowingBuffer lists_{"triangle lists"}, draws_{"triangle draws"};
  TriangleListsPush push_{};
};

}  // namespace sconce::render
