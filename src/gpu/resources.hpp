#pragma once

#include "gpu/device.hpp"

namespace sconce::gpu {

/// The last epochs in which a resource is used. Only Commands reads and writes it.
struct Hazards {
  uint64_t readIn = 0, writtenIn = 0;
};

/// A buffer fit for every use. It may be dropped while the GPU still works with it.
class Buffer {
 public:
  Buffer() = default;
  /// `name` is for debuggers, and for the error when the size is beyond the device.
  Buffer(Device& device, VkDeviceSize size, const char* name, MemoryUse use = MemoryUse::kDevice);

  explicit operator bool() const { return static_cast<bool>(objects_); }
  [[nodiscard]] VkBuffer handle() const { return objects_->buffer.get(); }
  [[nodiscard]] VkDeviceSize size() const { return objects_ ? objects_->size : 0; }
  [[nodiscard]] std::byte* mapped() const { return objects_->memory.mapped(); }

 private:
  friend class Commands;
  friend class DescriptorSet;
  friend struct Binding;
  struct Objects {
    MemoryPool::Allocation memory;
    Owned<VkBuffer, vkDestroyBuffer> buffer;
    Owned<VkBufferView, vkDestroyBufferView> texels;  // As uvec4.
    VkDeviceSize size = 0;
    Hazards hazards;
    bool dropped = false;  // Its owner has released it, so a descriptor set that holds it is stale.
  };
  Retiring<Objects> objects_;
};

struct ImageDesc {
  VkFormat format = VK_FORMAT_UNDEFINED;
  uint32_t width = 1, height = 1;
  VkImageUsageFlags usage = VK_IMAGE_USAGE_STORAGE_BIT;  ///< Sampling and transfers are always allowed.
  uint32_t mipLevels = 1;
  uint32_t depth = 1;   ///< Above 1 the image is 3D.
  uint32_t layers = 0;  ///< Above 0 the image is an array.
};

/// An image with its views. It may be dropped while the GPU still works with it.
class Image {
 public:
  static constexpr uint32_t kAllMips = ~0U;

  Image() = default;
  Image(Device& device, const ImageDesc& desc, const char* name);

  explicit operator bool() const { return static_cast<bool>(objects_); }
  [[nodiscard]] VkImage handle() const { return objects_->image.get(); }
  [[nodiscard]] const ImageDesc& desc() const { return objects_->desc; }
  /// Single levels have views only in storage images.
  [[nodiscard]] VkImageView view(uint32_t mip = kAllMips) const;

 private:
  friend class Commands;
  friend class DescriptorSet;
  friend struct Binding;
  struct Objects {
    MemoryPool::Allocation memory;
    Owned<VkImage, vkDestroyImage> image;
    std::vector<Owned<VkImageView, vkDestroyImageView>> views;  // All levels, then each.
    ImageDesc desc;
    VkImageAspectFlags aspect = 0;
    VkImageLayout layout = VK_IMAGE_LAYOUT_UNDEFINED;
    Hazards hazards;

    [[nodiscard]] VkImageLayout shaderLayout() const {
      return (desc.usage & VK_IMAGE_USAGE_STORAGE_BIT) != 0 ? VK_IMAGE_LAYOUT_GENERAL
                                                            : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    }
  };
  Retiring<Objects> objects_;
};

}  // namespace sconce::gpu
