#pragma once

#include <sconce/image.hpp>

#include "gpu/commands.hpp"

namespace sconce::render {

/// The texels of a texture that changes, with mip levels that the GPU filters. Storage gets its copies from here.
class DynamicTexture {
 public:
  DynamicTexture(gpu::Device& device, Size size);

  /// Both take RGBA of its size.
  void write(gpu::Commands& commands, const Image& image);
  void write(gpu::Commands& commands, const gpu::Image& image);
  /// Counts the writes.
  [[nodiscard]] uint64_t version() const { return version_; }

  /// Filtered as sRGB or as linear data, and ready to copy from. For after a write.
  const gpu::Image& levels(gpu::Commands& commands, bool srgb);

 private:
  gpu::Image srgb_, linear_;  // The second is made when it is first needed.
  uint64_t version_ = 0, linearVersion_ = 0;
};

}  // namespace sconce::render
