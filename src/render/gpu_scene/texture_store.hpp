#pragma once

#include "gpu/growing_buffer.hpp"
#include "scene/scene_data.hpp"

namespace sconce::render {

/// The forms in which materials read the scene's images. Each is made when a material first asks for it.
class TextureStore {
 public:
  /// A chain of 8-bit mip levels among the alpha maps.
  struct AlphaMap {
    gpu::BufferPool::Range words;
    glm::uvec2 size{0};
  };

  /// Lets go of textures that have gone or been replaced.
  void update(const SceneData& scene, const ChangedSet& changed);

  /// For kNone, a white image. The reference holds until the texture goes.
  const gpu::Image& image(gpu::Commands& commands, uint32_t texture, bool srgb);
  const AlphaMap& alphaMap(gpu::Commands& commands, uint32_t texture);
  const gpu::Buffer& alphaMaps(gpu::Commands& commands) { return alphaMaps_.buffer(commands); }

 private:
  struct Entry {
    std::shared_ptr<const Image> source;
    gpu::Image linear, srgb;
    AlphaMap alpha;
  };
  std::deque<Entry> entries_;
  gpu::Image white_;
  gpu::BufferPool alphaMaps_{"alpha masks", 4};
};

}  // namespace sconce::render
