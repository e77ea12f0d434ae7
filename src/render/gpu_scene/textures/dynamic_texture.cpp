#include "render/gpu_scene/textures/dynamic_texture.hpp"

#include <algorithm>

#include "assets/bc/levels.hpp"

namespace sconce::render {

DynamicTexture::DynamicTexture(gpu::Device& device, Size size)
    : srgb_(device,
            {VK_FORMAT_R8G8B8A8_SRGB, static_cast<uint32_t>(size.width), static_cast<uint32_t>(size.height), 0,
             static_cast<uint32_t>(bc::fullLevelCount(size))},
            "a dynamic texture") {}

void DynamicTexture::write(gpu::Commands& commands, const Image& image) {
  constexpr uint32_t kBandBytes = 8 << 20;  // Staging keeps no larger chunk from frame to frame.
  const gpu::ImageDesc& desc = srgb_.desc();
  const uint32_t rowBytes = 4 * desc.width, bandRows = kBandBytes / rowBytes;
  commands.prepare(srgb_, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
  for (uint32_t y = 0; y < desc.height; y += bandRows) {
    const uint32_t rows = std::min(bandRows, desc.height - y);
    const gpu::Staged band = commands.stage(std::span(image.rgba).subspan(std::size_t{y} * rowBytes, rows * rowBytes));
    const VkBufferImageCopy region{.bufferOffset = band.offset,
                                   .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                   .imageOffset = {0, static_cast<int32_t>(y), 0},
                                   .imageExtent = {desc.width, rows, 1}};
    vkCmdCopyBufferToImage(commands.handle(), band.buffer, srgb_.handle(), VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1,
                           &region);
  }
  commands.makeMips(srgb_);
  ++version_;
}

void DynamicTexture::write(gpu::Commands& commands, const gpu::Image& image) {
  commands.copy(image, srgb_);
  commands.makeMips(srgb_);
  ++version_;
}

const gpu::Image& DynamicTexture::levels(gpu::Commands& commands, bool srgb) {
  if (srgb) return srgb_;
  if (!linear_) {
    gpu::ImageDesc desc = srgb_.desc();
    desc.format = VK_FORMAT_R8G8B8A8_UNORM;
    linear_ = {commands.device(), desc, "a dynamic texture as data"};
  }
  if (std::exchange(linearVersion_, version_) != version_) {
    commands.copy(srgb_, linear_);
    commands.makeMips(linear_);
  }
  return linear_;
}

}  // namespace sconce::render
