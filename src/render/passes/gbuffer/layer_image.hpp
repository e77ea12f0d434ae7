#pragma once

#include "render/geometry/draw_queue.hpp"
#include "render/passes/gbuffer/gbuffer.hpp"

namespace sconce::render {

/// The part of the G-buffer for materials whose layers vary: 24 bytes for each pixel, or one texel in a scene with
/// none.
///
/// It is no attachment. Effects and lines are drawn once more to fill it, so that no effect needs a second shader.
class LayerImage {
 public:
  static const SurfacePipelines::Target kTarget;

  explicit LayerImage(SurfacePipelines& pipelines) : pipelines_(pipelines) {}

  /// Before anything is drawn.
  void begin(const FrameContext& frame, const GpuScene& scene);
  /// For groups that `queue` has just drawn into `gbuffer`.
  void draw(const FrameContext& frame, const GpuScene& scene, const DrawQueue& queue, GroupRange groups,
            const GBuffer& gbuffer);

  [[nodiscard]] const gpu::Image& image() const { return image_; }

 private:
  SurfacePipelines& pipelines_;
  gpu::Image image_;
};

}  // namespace sconce::render
