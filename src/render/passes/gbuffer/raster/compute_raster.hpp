#pragma once

#include "render/geometry/draw_queue.hpp"
#include "render/passes/gbuffer/gbuffer.hpp"
#include "render/passes/gbuffer/raster/raster_types.h"

namespace sconce::render {

/// Draws the plain groups of a view in compute: into a visibility buffer phase by phase, and at the end from there
/// into the G-buffer. Whatever else is opaque is still the hardware's, and the nearer of the two wins.
class ComputeRaster {
 public:
  /// Whether the settings ask for it, and the device allows it.
  static bool wanted(const gpu::DeviceProfile& profile, const Settings& settings);
  /// Whether it is wanted, and a picture of this size and these batches allow it.
  static bool serves(const gpu::Device& device, const Settings& settings, uvec2 size, const Batches& batches);

  ComputeRaster(gpu::Device& device, uvec2 size);

  void begin(const FrameContext& frame, const GpuScene& scene);
  /// Draws what has been queued since the last call, and builds the depth pyramid.
  void draw(const FrameContext& frame, const GpuScene& scene, const DrawQueue& queue, const GBuffer& gbuffer);
  /// Completes the G-buffer, depth included.
  void resolve(const FrameContext& frame, const GpuScene& scene, const DrawQueue& queue, const GBuffer& gbuffer);

  void bindTo(gpu::Bindings& bindings) const;

  /// Of both rasterisers, once resolved. Shaders cannot write a depth attachment, and only a buffer can be copied to
  /// one.
  [[nodiscard]] const gpu::Image& depth() const { return depth_; }
  [[nodiscard]] const gpu::Buffer& depthTexels() const { return depthTexels_; }

 private:
  gpu::Buffer visibility_, work_, largeNumbers_, largeRegions_;
  gpu::Buffer depthTexels_;
  gpu::Image depth_;  // A shader cannot store to a depth image, but a buffer can be copied to one.
  gpu::GrowingBuffer runs_{"triangle runs"};
  RasterPush push_{};
};

}  // namespace sconce::render
