#pragma once

#include "render/common/pipelines.hpp"
#include "render/gpu_scene/effect_table.hpp"
#include "render/material/pipeline_request.hpp"

namespace sconce::render {

/// One compute stage of each of the scene's effects that has it.
class EffectPipelines {
 public:
  EffectPipelines(EffectStage stage, gpu::Constants constants) : stage_(stage), constants_(std::move(constants)) {}

  /// Builds those of new effects, ahead of their first use, and drops those of effects that have gone.
  void update(const Pipelines& pipelines, const EffectTable& effects);
  /// Adds what `update` would build for the effect.
  void request(const Pipelines& pipelines, const EffectProgram& program, std::vector<PipelineRequest>& requests);

  /// Calls `visit` with each such effect that an instance has, and its pipeline.
  template <class Visit>
  void forEachInUse(const EffectTable& effects, Visit visit) const {
    for (const auto& [program, effect] : effects.effects()) {
      const auto found = built_.find(effect.number);
      if (found != built_.end() && !effect.instances.empty()) visit(effect, found->second);
    }
  }

 private:
  EffectStage stage_;
  gpu::Constants constants_;
  std::map<uint32_t, gpu::Pipeline> built_;  // By the effect's number.
};

}  // namespace sconce::render
