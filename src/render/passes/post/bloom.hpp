#pragma once

#include "render/common/frame_context.hpp"

namespace sconce::render {

/// Scatters exposed light without gain or loss. The levels' sizes do not follow the picture's, so a halo covers the
/// same share of the view at every resolution.
class Bloom {
 public:
  Bloom(gpu::Device& device, uvec2 size);

  /// Returns the scattered light. With bloom=0 it records nothing, and the image is not to be read.
  const gpu::Image& run(const FrameContext& frame, const gpu::Image& radiance, const gpu::Buffer& exposure);

 private:
  std::vector<gpu::Image> levels_;  // The smallest first.
};

}  // namespace sconce::render
