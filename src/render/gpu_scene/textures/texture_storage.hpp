#pragma once

#include <optional>

#include "gpu/commands.hpp"
#include "render/gpu_scene/textures/mip_chain.hpp"
#include "render/gpu_scene/textures/texture_types.h"

namespace sconce::render {

struct StoredTexture {
  uvec2 size{0};
  bool srgb = false;
  uint32_t place = kNone;

  [[nodiscard]] VkFormat format() const { return srgb ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM; }
};

/// A texture on its way to the GPU.
struct StagedTexture {
  StoredTexture texture;
  gpu::Staged memory;
};

/// Where sampleTexture finds its texels.
class TextureStorage {
 public:
  TextureStorage() = default;
  TextureStorage(const TextureStorage&) = delete;
  TextureStorage& operator=(const TextureStorage&) = delete;
  virtual ~TextureStorage() = default;

  /// A place for a texture and its mip levels, or kNone if there is no room.
  virtual uint32_t allocate(uvec2 size, bool srgb) = 0;
  virtual void release(const StoredTexture& texture) = 0;
  /// Says that a handle will have these kSampler bits.
  virtual void useSampler(uint32_t bits) = 0;
  /// Makes `set` hold all that has been allocated.
  virtual void commit(gpu::Commands& commands) = 0;

  [[nodiscard]] virtual VkDeviceSize stagedBytes(uvec2 size) const = 0;
  /// Writes the levels as `copy` needs them. Any thread may call it.
  virtual void stage(const StagedTexture& staged, std::span<const MipChain::Level> levels) const = 0;
  /// Leaves them ready to sample, with two barriers for all.
  virtual void copy(gpu::Commands& commands, std::span<const StagedTexture> batch) = 0;

  [[nodiscard]] virtual const gpu::SetLayout& layout() const = 0;
  [[nodiscard]] virtual const gpu::DescriptorSet& set() const = 0;
};

/// Each texture is an image, and all are in one array of descriptors. It needs descriptor indexing.
std::unique_ptr<TextureStorage> makeTextureHeap(gpu::Device& device);
/// Textures are cut into tiles, which share two array images.
std::unique_ptr<TextureStorage> makeTextureAtlas(gpu::Device& device);

}  // namespace sconce::render
