#pragma once

#include <filesystem>

#include "render/common/pending_image.hpp"

namespace sconce::render {

/// All that ambient_light.glsl reads.
struct AmbientLight {
  const gpu::Buffer& data;  ///< An AmbientData.
  const gpu::Image &sky, &prefiltered, &dfg;
  VkSampler aroundSampler, linearSampler;

  void bindTo(gpu::Bindings& bindings) const;
};

/// The sky, the prefiltered environment and the DFG table.
class Environment {
 public:
  /// Reads and filters an equirectangular image. With an empty path the environment is black.
  Environment(gpu::Device& device, const std::filesystem::path& path);

  AmbientLight with(gpu::Commands& commands, const gpu::Buffer& data);

  /// The value in the file that a texel of 1 stands for.
  [[nodiscard]] float unit() const { return unit_; }

 private:
  PendingImage sky_, prefiltered_, dfg_;
  float unit_ = 0;
};

}  // namespace sconce::render
