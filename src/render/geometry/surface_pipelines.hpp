#pragma once

#include "render/common/pipelines.hpp"
#include "render/gpu_scene/draw_state.hpp"
#include "render/gpu_scene/effect_table.hpp"
#include "render/material/pipeline_request.hpp"

namespace sconce::render {

/// The few pipelines with which one pass draws meshes, and those of the scene's effects.
class SurfacePipelines {
 public:
  /// What the pass does with the fragments.
  struct Target {
    bool transparent;  ///< Which draws are the pass's.
    /// The same fragment shader, compiled with an effect. Empty for a second draw, which effects and masks leave alone.
    std::optional<EffectStage> effectStage;
    /// Gives the fragment shader and the attachments.
    gpu::GraphicsDesc (*describe)(const Pipelines& pipelines);
  };

  SurfacePipelines(const Pipelines& pipelines, const Target& target) : pipelines_(pipelines), target_(target) {}

  /// All but those of effects.
  void buildAll();
  /// Drops those of effects that have gone. Where the device builds ahead, it builds those of new ones.
  void update(const EffectTable& effects);
  /// Adds those that the effect is likely to need.
  void request(const EffectProgram& program, std::vector<PipelineRequest>& requests);

  /// Builds it if need be.
  const gpu::Pipeline& of(const DrawState& state);

 private:
  struct Key {
    uint32_t effect = 0;  // Its number.
    bool masked = false;
    Topology topology = Topology::kTriangles;
    bool layersVary = false;
    auto operator<=>(const Key&) const = default;
  };

  /// `program` may be null.
  [[nodiscard]] gpu::Pipeline build(const Key& key, const EffectProgram* program) const;
  [[nodiscard]] bool isLikely(const EffectProgram& program, bool masked) const;

  const Pipelines& pipelines_;
  Target target_;
  std::map<Key, gpu::Pipeline> built_;
};

}  // namespace sconce::render
