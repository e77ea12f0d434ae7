#include "render/gpu_scene/textures/texture_storage.hpp"

namespace sconce::render {

VkFormat vulkanFormat(TextureFormat format, bool srgb) {
  constexpr std::array<std::array<VkFormat, 2>, 8> kFormats{{
      {VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_R8G8B8A8_SRGB},
      {VK_FORMAT_BC1_RGB_UNORM_BLOCK, VK_FORMAT_BC1_RGB_SRGB_BLOCK},
      {VK_FORMAT_BC1_RGBA_UNORM_BLOCK, VK_FORMAT_BC1_RGBA_SRGB_BLOCK},
      {VK_FORMAT_BC2_UNORM_BLOCK, VK_FORMAT_BC2_SRGB_BLOCK},
      {VK_FORMAT_BC3_UNORM_BLOCK, VK_FORMAT_BC3_SRGB_BLOCK},
      {VK_FORMAT_BC4_UNORM_BLOCK, VK_FORMAT_UNDEFINED},
      {VK_FORMAT_BC5_UNORM_BLOCK, VK_FORMAT_UNDEFINED},
      {VK_FORMAT_BC7_UNORM_BLOCK, VK_FORMAT_BC7_SRGB_BLOCK},
  }};
  return kFormats[static_cast<std::size_t>(format)][srgb ? 1 : 0];
}

void copyRegions(gpu::Commands& commands, const gpu::Image& from, const gpu::Image& to,
                 std::span<const VkImageCopy> regions) {
  commands.prepare(to, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
  vkCmdCopyImage(commands.handle(), from.handle(), VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, to.handle(),
                 VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, static_cast<uint32_t>(regions.size()), regions.data());
  commands.prepareToSample(to);
}

}  // namespace sconce::render
