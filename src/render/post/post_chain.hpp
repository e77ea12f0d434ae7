#pragma once

#include "render/frame_context.hpp"

namespace sconce::render {

/// From radiance to the finished picture.
class PostChain {
 public:
  PostChain(gpu::Device& device, uvec2 size) : picture_(device, {VK_FORMAT_R8G8B8A8_UNORM, size.x, size.y}) {}

  void run(const FrameContext& frame);

  /// Encoded as sRGB.
  [[nodiscard]] const gpu::Image& picture() const { return picture_; }

 private:
  gpu::Image picture_;
};

}  // namespace sconce::render
