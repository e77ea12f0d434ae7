#pragma once

#include "render/common/frame_context.hpp"

namespace sconce::render {

/// Draws the plain groups of a view in compute: into a visibility buffer phase by phase, and at the end from there
/// into the G-buffer. Whatever else is opaque is still the hardware's, and the nearer of the two wins.
class ComputeRaster {
 public:
  /// Whether the settings ask for it, and the device allows it.
  static bool wanted(const gpu::Device& device, const Settings& settings);
  /// Whether it is wanted, and a picture of this size and these batches allow it.
  static bool serves(const gpu::Device& device, const Settings& settings, uvec2 size, const Batches& batches);

  ComputeRaster(gpu::Device& device, uvec2 size);

  void begin(const FrameContext& frame);
  /// Draws what culling has queued since the last call, and builds the depth pyramid. `hardwareDepth` is null if the
  /// hardware draws nothing.
  void draw(const FrameContext& frame, const gpu::Image* hardwareDepth);
  /// Fills the G-buffer that is bound, and binds the joint depth.
  void resolve(const FrameContext& frame, const gpu::Image* hardwareDepth);

  [[nodiscard]] const gpu::Image& depth() const { return depth_; }

 private:
  gpu::Image depth_;
  gpu::Image noDepth_;  // Stands in a slot that is not read.
  gpu::Buffer visibility_, work_;
  gpu::GrowingBuffer runs_{"triangle runs"}, setPlaces_{"the places of textures"};
  gpu::Buffer largeNumbers_, largeRegions_;
  uint32_t phase_ = 0;
};

}  // namespace sconce::render
