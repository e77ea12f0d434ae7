#include "render/geometry/surface_pipelines.hpp"

namespace sconce::render {

const gpu::Pipeline& SurfacePipelines::of(const DrawState& state) {
  const Key key{state.effect != nullptr ? state.effect->number : 0, state.masked && target_.effectStage, state.topology,
                state.layersVary && target_.transparent};
  if (const auto found = built_.find(key); found != built_.end()) return found->second;
  return built_.try_emplace(key, build(key, state.effect != nullptr ? state.effect->program.get() : nullptr))
      .first->second;
}

gpu::Pipeline SurfacePipelines::build(const Key& key, const EffectProgram* program) const {
  constexpr std::array kTopologies{VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST, VK_PRIMITIVE_TOPOLOGY_LINE_LIST,
                                   VK_PRIMITIVE_TOPOLOGY_POINT_LIST};
  constexpr std::string_view kVertex = "geometry/surface.vert";
  gpu::GraphicsDesc desc = target_.describe(pipelines_);
  desc.vertex = pipelines_.code(kVertex);
  desc.topology = kTopologies[static_cast<std::size_t>(key.topology)];
  if (program != nullptr) {
    const bool heap = pipelines_.device().profile().textureHeap;
    desc.vertex = program->codeOf(EffectStage::kVertex, heap);
    if (target_.effectStage) desc.fragment = program->codeOf(*target_.effectStage, heap);
  }
  const gpu::PipelineSetup setup = pipelines_.setup(
      kVertex, {VkBool32{key.masked}, VkBool32{key.topology == Topology::kTriangles}, VkBool32{key.layersVary}});
  return {pipelines_.device(), setup, desc};
}

void SurfacePipelines::buildAll() {
  if (target_.transparent) of({.layersVary = true});
  for (const bool masked : {false, true}) {
    for (const Topology topology : {Topology::kTriangles, Topology::kLines, Topology::kPoints}) {
      if (target_.transparent || topology != Topology::kTriangles) of({.masked = masked, .topology = topology});
    }
  }
}

bool SurfacePipelines::isLikely(const EffectProgram& program, bool masked) const {
  return target_.effectStage &&
         (program.source.drawsForward == target_.transparent || (target_.transparent && !masked));
}

void SurfacePipelines::request(const EffectProgram& program, std::vector<PipelineRequest>& requests) {
  for (const bool masked : {false, true}) {
    if (!isLikely(program, masked)) continue;
    requests.push_back({[this, &program, masked] { return build({.masked = masked}, &program); },
                        [this, masked](uint32_t effect, gpu::Pipeline pipeline) {
                          built_.try_emplace({effect, masked}, std::move(pipeline));
                        }});
  }
}

void SurfacePipelines::update(const EffectTable& effects) {
  std::erase_if(built_, [&](const auto& entry) { return entry.first.effect != 0 && !effects.has(entry.first.effect); });
  if (!pipelines_.device().profile().buildsAhead) return;
  for (const auto& [program, effect] : effects.effects()) {
    for (const bool masked : {false, true}) {
      if (isLikely(*program, masked)) of({.masked = masked, .effect = &effect});
    }
  }
}

}  // namespace sconce::render
