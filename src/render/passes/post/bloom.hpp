#pragma once

#include "render/passes/post/post_context.hpp"

namespace sconce::render {

/// Scatters exposed light without gain or loss. The levels' sizes do not follow the picture's, so a halo covers the
/// same share of the view at every resolution.
class Bloom {
 public:
  Bloom(gpu::Device& device, uvec2 size);

  /// Needs the exposure bound.
  void run(const PostContext& post, const gpu::Image& radiance);

  [[nodiscard]] const gpu::Image& scattered() const { return levels_.back(); }

 private:
  std::vector<gpu::Image> levels_;  // The smallest first.
};

}  // namespace sconce::render
