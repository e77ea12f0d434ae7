#include "render/material/effect_pipelines.hpp"

namespace sconce::render {

void EffectPipelines::update(const Pipelines& pipelines, const EffectTable& effects) {
  std::erase_if(built_, [&](const auto& entry) { return !effects.has(entry.first); });
  for (const auto& [program, effect] : effects.effects()) {
    const gpu::Spirv code = program->codeOf(stage_, pipelines.device().profile().textureHeap);
    if (code.empty() || built_.contains(effect.number)) continue;
    built_.try_emplace(effect.number, pipelines.device(), pipelines.setup("an effect", constants_), code);
  }
}

}  // namespace sconce::render
