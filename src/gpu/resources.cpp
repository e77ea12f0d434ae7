#include "gpu/resources.hpp"

#include <algorithm>

namespace sconce::gpu {

Buffer::Buffer(Device& device, VkDeviceSize size, const char* name, MemoryUse use) : objects_(device) {
  constexpr VkDeviceSize kTexelBytes = 16;
  const VkDeviceSize limit = device.largestBuffer();
  if (use == MemoryUse::kDevice && size > limit) {
    throw Error(ErrorCode::kOutOfMemory, std::string("the buffer of ") + name + " needs " + std::to_string(size >> 20) +
                                             " MB, beyond the device's limit of " + std::to_string(limit >> 20));
  }
  objects_->size = std::max((size + kTexelBytes - 1) / kTexelBytes, VkDeviceSize{1}) * kTexelBytes;
  const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                .size = objects_->size,
                                .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                                         VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT |
                                         VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                         VK_BUFFER_USAGE_TRANSFER_DST_BIT};
  objects_->buffer = {device.handle(), vkCreateBuffer, info, "create a buffer"};
  device.name(VK_OBJECT_TYPE_BUFFER, handle(), name);
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device.handle(), handle(), &needs);
  device.memory().allocate(objects_->memory, needs, use, ResourceKind::kBuffer);
  check(vkBindBufferMemory(device.handle(), handle(), objects_->memory.memory(), objects_->memory.offset()),
        "bind a buffer's memory");
  if (use != MemoryUse::kDevice) return;
  const VkBufferViewCreateInfo view{.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                    .buffer = handle(),
                                    .format = VK_FORMAT_R32G32B32A32_UINT,
                                    .range = VK_WHOLE_SIZE};
  objects_->texels = {device.handle(), vkCreateBufferView, view, "create a buffer view"};
}

Image::Image(Device& device, const ImageDesc& desc, const char* name) : objects_(device) {
  const bool volume = desc.depth > 1;
  const uint32_t limit = volume ? device.limits().maxImageDimension3D : device.limits().maxImageDimension2D;
  if (std::max({desc.width, desc.height, desc.depth}) > limit) {
    throw Error(ErrorCode::kOutOfMemory, "an image of " + std::to_string(desc.width) + "x" +
                                             std::to_string(desc.height) + " is beyond the device's limit of " +
                                             std::to_string(limit));
  }
  objects_->desc = desc;
  objects_->aspect = desc.format == VK_FORMAT_D32_SFLOAT ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
  const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                               .imageType = volume ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
                               .format = desc.format,
                               .extent = {desc.width, desc.height, desc.depth},
                               .mipLevels = desc.mipLevels,
                               .arrayLayers = std::max(desc.layers, 1U),
                               .samples = VK_SAMPLE_COUNT_1_BIT,
                               .usage = desc.usage | VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                        VK_IMAGE_USAGE_TRANSFER_DST_BIT};
  objects_->image = {device.handle(), vkCreateImage, info, "create an image"};
  device.name(VK_OBJECT_TYPE_IMAGE, handle(), name);
  VkMemoryRequirements needs;
  vkGetImageMemoryRequirements(device.handle(), handle(), &needs);
  device.memory().allocate(objects_->memory, needs, MemoryUse::kDevice,
                           desc.usage == 0 ? ResourceKind::kTexture : ResourceKind::kTarget);
  check(vkBindImageMemory(device.handle(), handle(), objects_->memory.memory(), objects_->memory.offset()),
        "bind an image's memory");

  const auto addView = [&](uint32_t firstMip, uint32_t mipCount) {
    const VkImageViewCreateInfo view{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     .image = handle(),
                                     .viewType = volume            ? VK_IMAGE_VIEW_TYPE_3D
                                                 : desc.layers > 0 ? VK_IMAGE_VIEW_TYPE_2D_ARRAY
                                                                   : VK_IMAGE_VIEW_TYPE_2D,
                                     .format = desc.format,
                                     .subresourceRange = {objects_->aspect, firstMip, mipCount, 0, info.arrayLayers}};
    objects_->views.emplace_back(device.handle(), vkCreateImageView, view, "create an image view");
  };
  addView(0, desc.mipLevels);
  if ((desc.usage & VK_IMAGE_USAGE_STORAGE_BIT) == 0) return;
  for (uint32_t mip = 0; mip < desc.mipLevels; ++mip) addView(mip, 1);
}

VkImageView Image::view(uint32_t mip) const { return objects_->views[mip == kAllMips ? 0 : mip + 1].get(); }

}  // namespace sconce::gpu
