#include "render/geometry/surface_pipelines.hpp"

namespace sconce::render {

const gpu::Pipeline& SurfacePipelines::pipeline(const Key& key) {
  if (const auto found = built_.find(key); found != built_.end()) return found->second;
  constexpr std::array kTopologies{VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST, VK_PRIMITIVE_TOPOLOGY_LINE_LIST,
                                   VK_PRIMITIVE_TOPOLOGY_POINT_LIST};
  const std::string permutation = " PERMUTATION=" + std::to_string(key.permutation);
  gpu::GraphicsDesc desc{
      .vertex = shaderCode("geometry/surface.vert" + permutation),
      .fragment = shaderCode("passes/gbuffer/gbuffer.frag" + permutation),
      .constants = withDeviceConstants(device_, {key.masked ? 1U : 0U, key.topology == Topology::kTriangles ? 1U : 0U}),
      .topology = kTopologies[static_cast<std::size_t>(key.topology)],
      .colors = {{kGBufferAFormat}, {kGBufferBFormat, key.permutation == 2}},
      .depthFormat = kDepthFormat};
  if (key.transparent) {
    desc.fragment = shaderCode("passes/transparency/collect_fragments.frag");
    desc.colors.clear();
    desc.depthWrite = false;
  }
  if (effect_ != nullptr) {
    desc.vertex = effect_->codeOf(EffectStage::kVertex);
    desc.fragment = effect_->codeOf(key.transparent ? EffectStage::kTransparent : EffectStage::kSurface);
  }
  return built_.try_emplace(key, device_, desc).first->second;
}

void SurfacePipelines::buildAll() {
  if (effect_ != nullptr) {
    for (const bool masked : {false, true}) pipeline({2, masked, Topology::kTriangles, effect_->source.drawsForward});
    pipeline({2, false, Topology::kTriangles, true});
    return;
  }
  pipeline({});
  for (const bool masked : {false, true}) {
    pipeline({1, masked});
    for (const Topology topology : {Topology::kTriangles, Topology::kLines, Topology::kPoints}) {
      for (const bool transparent : {false, true}) pipeline({2, masked, topology, transparent});
    }
  }
}

void SurfacePipelines::use(gpu::Commands& commands, const DrawState& state, bool listed, bool hull) {
  const MaterialState& material = state.material;
  material.bindMaps(commands);
  const std::array<VkBool32, 2> push{listed, hull};
  commands.use(pipeline({material.permutation, material.masked, state.topology, material.transparent}), push);
  vkCmdSetCullMode(commands.handle(), hull                   ? VK_CULL_MODE_FRONT_BIT
                                      : material.doubleSided ? VK_CULL_MODE_NONE
                                                             : VK_CULL_MODE_BACK_BIT);
  vkCmdSetFrontFace(commands.handle(), state.mirrored ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE);
}

}  // namespace sconce::render
