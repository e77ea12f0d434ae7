#pragma once

#include "render/gpu_scene/textures/texture_table.hpp"

namespace sconce::render {

/// Keeps the emitters' textures on the GPU. Their other data is uploaded by each view's ParticleList.
class EmitterTable {
 public:
  explicit EmitterTable(TextureTable& textures) : textures_(textures) {}

  void update(const SceneData& scene);
  [[nodiscard]] uvec2 textureOf(uint32_t emitter) const { return entries_[emitter].handle; }

 private:
  struct Entry {
    std::shared_ptr<const TextureSource> texture;
    uvec2 handle = kNoTexture;
  };

  TextureTable& textures_;
  std::vector<Entry> entries_;
};

}  // namespace sconce::render
