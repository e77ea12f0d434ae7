#include "render/gpu_scene/emitter_table.hpp"

namespace sconce::render {

void EmitterTable::update(const SceneData& scene) {
  entries_.resize(scene.emitters.size());
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const std::shared_ptr<const TextureSource>& texture = scene.emitters[i].texture;
    if (entries_[i].texture == texture) continue;
    if (texture) textures_.retain(texture);
    if (entries_[i].texture) textures_.release(*entries_[i].texture);
    const Sampling clamped{.wrapU = Wrap::kClamp, .wrapV = Wrap::kClamp};
    entries_[i] = {texture, texture ? textures_.acquirePinned(*texture, true, clamped) : kNoTexture};
  }
}

}  // namespace sconce::render
