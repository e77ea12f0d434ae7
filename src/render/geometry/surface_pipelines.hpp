#pragma once

#include "effects/effect_program.hpp"
#include "render/gpu_scene/draw_state.hpp"

namespace sconce::render {

inline constexpr VkFormat kDepthFormat = VK_FORMAT_D32_SFLOAT;
inline constexpr VkFormat kGBufferAFormat = VK_FORMAT_R32G32B32A32_UINT;
inline constexpr VkFormat kGBufferBFormat = VK_FORMAT_R32G32_UINT;

/// The few pipelines that draw surfaces: Sconce's own, or those of one effect.
class SurfacePipelines {
 public:
  explicit SurfacePipelines(gpu::Device& device, const EffectProgram* effect = nullptr)
      : device_(device), effect_(effect) {}

  void buildAll();

  /// Sets all that a group's draws need. With `listed`, instances are found through the draw list. A
  /// `hull` shows back faces alone.
  void use(gpu::Commands& commands, const DrawState& state, bool listed, bool hull);

 private:
  struct Key {
    uint32_t permutation = 0;
    bool masked = false;
    Topology topology = Topology::kTriangles;
    bool transparent = false;
    auto operator<=>(const Key&) const = default;
  };
  const gpu::Pipeline& pipeline(const Key& key);

  gpu::Device& device_;
  const EffectProgram* effect_;
  std::map<Key, gpu::Pipeline> built_;
};

}  // namespace sconce::render
