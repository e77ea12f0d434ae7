#pragma once

#include "effects/effect_source.hpp"
#include "render/gpu_scene/scene_types.h"
#include "render/gpu_scene/table.hpp"
#include "render/gpu_scene/texture_store.hpp"

namespace sconce::render {

/// What a draw must set for a material. Materials that differ only in their numbers share one, and so a draw.
struct MaterialState {
  bool transparent = false;  ///< Glass or blended: drawn over the opaque surfaces.
  uint32_t permutation = 0;  ///< As in surface_varyings.glsl.
  bool masked = false;
  bool doubleSided = false;
  struct Map {
    const gpu::Image* image = nullptr;
    VkSampler sampler = VK_NULL_HANDLE;
    auto operator<=>(const Map&) const = default;
  };
  std::array<Map, kTextureCount> maps;

  /// An effect, which may be null, can make any material transparent.
  [[nodiscard]] bool transparentWith(const EffectSource* effect) const {
    return transparent || (effect != nullptr && effect->drawsForward);
  }
  void bindMaps(gpu::Commands& commands) const;
  auto operator<=>(const MaterialState&) const = default;
};

class MaterialTable {
 public:
  struct Changes {
    bool states = false;              ///< Draws must be grouped again.
    std::vector<uint32_t> asCasters;  ///< Materials whose shadows have changed.
  };

  Changes update(const Uploader& uploader, const SceneData& scene, const ChangeLog& log);
  void bind(gpu::Commands& commands);

  [[nodiscard]] const MaterialState& operator[](uint32_t material) const { return entries_[material].state; }
  /// kFeatureMaskedCasters and kFeatureCoats, if any material has them.
  [[nodiscard]] uint32_t features() const;
  [[nodiscard]] bool anyGlows() const { return glowingCount_ > 0; }

 private:
  struct Entry {
    MaterialRecord record;
    MaterialState state;
  };
  MaterialState stateOf(gpu::Commands& commands, const MaterialRecord& record);

  TextureStore textures_;
  Table<GpuMaterial> table_{"materials"};
  std::vector<Entry> entries_;
  int maskedCount_ = 0, coatedCount_ = 0, glowingCount_ = 0;
};

}  // namespace sconce::render
