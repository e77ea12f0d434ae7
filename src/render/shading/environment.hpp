#pragma once

#include <filesystem>

#include "render/common/pending_image.hpp"

namespace sconce::render {

/// The images that ambient_light.glsl samples.
class Environment {
 public:
  /// Reads and filters an equirectangular image. With an empty path the environment is black.
  Environment(gpu::Device& device, const std::filesystem::path& path);

  void bind(gpu::Commands& commands);

  /// The value in the file that a texel of 1 stands for.
  [[nodiscard]] float unit() const { return unit_; }

 private:
  PendingImage sky_, prefiltered_, dfg_;
  float unit_ = 0;
};

}  // namespace sconce::render
