#pragma once

#include "gpu/commands.hpp"

namespace sconce::render {

/// An image to sample, made between frames. Its texels go to the GPU with the first frame that uses it.
class PendingImage {
 public:
  PendingImage() = default;
  template <class Texel>
  PendingImage(gpu::Device& device, const gpu::ImageDesc& desc, const char* name, const std::vector<Texel>& texels)
      : image_(device, desc, name) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span(texels));
    texels_.assign(bytes.begin(), bytes.end());
  }

  const gpu::Image& uploaded(gpu::Commands& commands) {
    if (!texels_.empty()) commands.upload(commands.stage<std::byte>(std::exchange(texels_, {})), image_);
    return image_;
  }

 private:
  gpu::Image image_;
  std::vector<std::byte> texels_;
};

}  // namespace sconce::render
