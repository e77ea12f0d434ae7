#include "render/material/effect_pipelines.hpp"

namespace sconce::render {

void EffectPipelines::update(const Pipelines& pipelines, const EffectTable& effects) {
  std::erase_if(built_, [&](const auto& entry) { return !effects.has(entry.first); });
  for (const auto& [program, effect] : effects.effects()) {
    if (built_.contains(effect.number)) continue;
    std::vector<PipelineRequest> requests;
    request(pipelines, *program, requests);
    for (const PipelineRequest& own : requests) own.adopt(effect.number, own.build());
  }
}

void EffectPipelines::request(const Pipelines& pipelines, const EffectProgram& program,
                              std::vector<PipelineRequest>& requests) {
  gpu::Device& device = pipelines.device();
  const gpu::Spirv code = program.codeOf(stage_, device.profile().textureHeap);
  if (code.empty()) return;
  requests.push_back(
      {[&device, setup = pipelines.setup("an effect", constants_), code] { return gpu::Pipeline(device, setup, code); },
       [this](uint32_t effect, gpu::Pipeline pipeline) { built_.try_emplace(effect, std::move(pipeline)); }});
}

}  // namespace sconce::render
