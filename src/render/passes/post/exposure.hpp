#pragma once

#include "render/common/frame_context.hpp"

namespace sconce::render {

/// The eye's adaptation, which lives on the GPU.
class Exposure {
 public:
  explicit Exposure(gpu::Device& device);

  /// With `headlit` all light comes from the headlight, under which white is white at an EV100 of 0.
  void meter(const FrameContext& frame, const gpu::Image& radiance, bool headlit);
  /// The next frame is exposed as it is metered, at once.
  void reset() { adapting_ = false; }
  [[nodiscard]] bool adapting() const { return adapting_; }

  /// An ExposureData.
  [[nodiscard]] const gpu::Buffer& buffer() const { return buffer_; }

 private:
  gpu::Buffer buffer_;
  bool adapting_ = false;
};

}  // namespace sconce::render
