#pragma once

#include <unordered_map>

#include "render/gpu_scene/textures/texture_storage.hpp"
#include "scene/scene_data.hpp"

namespace sconce::render {

inline constexpr uvec2 kNoTexture{kNone, 0};

/// Gives out the handles that sampleTexture takes. An image goes to the GPU, as sRGB or as linear data, when a handle
/// first needs that, and stays for as long as the scene or an effect holds it.
class TextureTable {
 public:
  explicit TextureTable(gpu::Device& device);

  /// Follows the scene's textures as they come and go.
  void update(const SceneData& scene, const ChangedSet& changed);
  void retain(const std::shared_ptr<const Image>& image);
  void release(const Image& image);

  /// The image must be retained. kNoTexture if the device has no room for it.
  uvec2 acquire(const Image& image, bool srgb, const Sampling& sampling);
  /// Sends what has been acquired since the last call, in batches of bounded size. Mip levels are made on all cores.
  void upload(gpu::Commands& commands);

  [[nodiscard]] const TextureStorage& storage() const { return *storage_; }
  /// Those that found no room.
  [[nodiscard]] uint32_t dropped() const { return dropped_; }

 private:
  struct Form {
    StoredTexture stored;
    bool dropped = false;
  };
  struct Entry {
    std::shared_ptr<const Image> image;
    uint32_t users = 0;
    std::array<Form, 2> forms;  // Linear, then sRGB.
  };
  struct Pending {
    std::shared_ptr<const Image> image;
    StoredTexture stored;
  };

  void store(Entry& entry, bool srgb);
  /// Returns how many of them it took.
  std::size_t uploadBatch(gpu::Commands& commands, std::span<const Pending> pending);

  gpu::Device& device_;
  std::unique_ptr<TextureStorage> storage_;
  std::unordered_map<const Image*, Entry> entries_;
  std::vector<const Image*> ofScene_;  // By the scene's index.
  std::vector<Pending> pending_;
  uint32_t dropped_ = 0;
};

}  // namespace sconce::render
