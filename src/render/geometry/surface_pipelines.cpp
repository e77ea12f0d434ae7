#include "render/geometry/surface_pipelines.hpp"

namespace sconce::render {

const gpu::Pipeline& SurfacePipelines::of(const DrawState& state) {
  const Key key{state.effect != nullptr ? state.effect->number : 0, state.masked && target_.effectStage, state.topology,
                state.layersVary && target_.transparent};
  if (const auto found = built_.find(key); found != built_.end()) return found->second;

  constexpr std::array kTopologies{VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST, VK_PRIMITIVE_TOPOLOGY_LINE_LIST,
                                   VK_PRIMITIVE_TOPOLOGY_POINT_LIST};
  constexpr std::string_view kVertex = "geometry/surface.vert";
  gpu::GraphicsDesc desc = target_.describe(pipelines_);
  desc.vertex = pipelines_.code(kVertex);
  desc.topology = kTopologies[static_cast<std::size_t>(key.topology)];
  if (state.effect != nullptr) {
    const bool heap = pipelines_.device().profile().textureHeap;
    desc.vertex = state.effect->program->codeOf(EffectStage::kVertex, heap);
    if (target_.effectStage) desc.fragment = state.effect->program->codeOf(*target_.effectStage, heap);
  }
  const gpu::PipelineSetup setup = pipelines_.setup(
      kVertex, {VkBool32{key.masked}, VkBool32{key.topology == Topology::kTriangles}, VkBool32{key.layersVary}});
  return built_.try_emplace(key, pipelines_.device(), setup, desc).first->second;
}

void SurfacePipelines::buildAll() {
  if (target_.transparent) of({.layersVary = true});
  for (const bool masked : {false, true}) {
    for (const Topology topology : {Topology::kTriangles, Topology::kLines, Topology::kPoints}) {
      if (target_.transparent || topology != Topology::kTriangles) of({.masked = masked, .topology = topology});
    }
  }
}

void SurfacePipelines::update(const EffectTable& effects) {
  std::erase_if(built_, [&](const auto& entry) { return entry.first.effect != 0 && !effects.has(entry.first.effect); });
  if (!pipelines_.device().profile().buildsAhead || !target_.effectStage) return;
  for (const auto& [program, effect] : effects.effects()) {
    const bool usual = program->source.drawsForward == target_.transparent;
    if (usual || target_.transparent) of({.effect = &effect});
    if (usual) of({.masked = true, .effect = &effect});
  }
}

}  // namespace sconce::render
