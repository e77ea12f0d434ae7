#pragma once

#include "assets/bc/levels.hpp"
#include "gpu/commands.hpp"
#include "render/gpu_scene/textures/texture_types.h"

namespace sconce::render {

/// A texture with all its mip levels.
struct StoredTexture {
  Size size;
  TextureFormat format = TextureFormat::kRgba8;
  bool srgb = false;
  uint32_t place = kNone;

  [[nodiscard]] uint32_t levelCount() const { return static_cast<uint32_t>(bc::fullLevelCount(size)); }
};

/// VK_FORMAT_UNDEFINED if there is none.
VkFormat vulkanFormat(TextureFormat format, bool srgb);

/// A texture, or a part of one, on its way to the GPU.
struct StagedTexture {
  StoredTexture texture;
  gpu::Staged memory;
  VkDeviceSize begin = 0;  ///< Where `memory` starts among the bytes of the whole.
};

/// From an image that is ready to copy from, to one that is left ready to sample.
void copyRegions(gpu::Commands& commands, const gpu::Image& from, const gpu::Image& to,
                 std::span<const VkImageCopy> regions);

/// Where sampleTexture finds its texels.
class TextureStorage {
 public:
  TextureStorage() = default;
  TextureStorage(const TextureStorage&) = delete;
  TextureStorage& operator=(const TextureStorage&) = delete;
  virtual ~TextureStorage() = default;

  /// Any thread may call it.
  [[nodiscard]] virtual bool accepts(TextureFormat format, bool srgb) const = 0;
  /// Staged, and on the GPU but for the driver's padding.
  [[nodiscard]] virtual VkDeviceSize bytesOf(const StoredTexture& texture) const = 0;

  /// The first offset among those bytes, from that one on, at which a part may end.
  [[nodiscard]] virtual VkDeviceSize cutAt(const StoredTexture& texture, VkDeviceSize offset) const = 0;

  /// A place for it, or kNone if there is no room.
  virtual uint32_t allocate(const StoredTexture& texture) = 0;
  virtual void release(const StoredTexture& texture) = 0;
  /// Says that a handle will have these kSampler bits.
  virtual void useSampler(uint32_t bits) = 0;
  /// Makes `set` hold all that has been allocated.
  virtual void commit(gpu::Commands& commands) = 0;

  /// Writes the levels as `copy` needs them. Any thread may call it.
  virtual void stage(const StagedTexture& staged, std::span<const Bytes> levels) const = 0;
  /// Leaves them ready to sample, with two barriers for all.
  virtual void copy(gpu::Commands& commands, std::span<const StagedTexture> batch) = 0;
  /// Likewise for an RGBA texture, from an image of its size with all its levels, which is ready to copy from.
  virtual void copy(gpu::Commands& commands, const gpu::Image& levels, const StoredTexture& texture) = 0;

  [[nodiscard]] virtual const gpu::SetLayout& layout() const = 0;
  [[nodiscard]] virtual const gpu::DescriptorSet& set() const = 0;
};

/// Each texture is an image, and all are in one array of descriptors. It needs descriptor indexing.
std::unique_ptr<TextureStorage> makeTextureHeap(gpu::Device& device);
/// Textures are cut into tiles, which share an array image for each format.
std::unique_ptr<TextureStorage> makeTextureAtlas(gpu::Device& device);

}  // namespace sconce::render
