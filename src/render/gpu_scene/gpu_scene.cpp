#include "render/gpu_scene/gpu_scene.hpp"

#include <algorithm>

namespace sconce::render {
namespace {

std::vector<gpu::SetLayout::Entry> sceneSetEntries() {
  std::vector<gpu::SetLayout::Entry> entries;
  for (uint32_t table = 0; table < kTableCount; ++table) entries.push_back({table});
  for (const uint32_t table : {kTableVertices, kTableIndices, kTableClusters, kTableInstances, kTableEffectValues,
                               kTableInstanceNodes, kTableLightNodes}) {
    entries.push_back({table + kTexelAlias, VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER});
  }
  return entries;
}

}  // namespace

GpuScene::GpuScene(gpu::Device& device, const SceneData& scene)
    : source(scene), textures(device), layout_(device, sceneSetEntries()) {}

void GpuScene::update(const Uploader& uploader, ChangeLog& log, const ViewTurn& turn, Statistics& statistics) {
  gpu::Commands& commands = uploader.commands;
  if (meshes.update(commands, source, log.meshes)) batches.invalidate();
  textures.update(commands, source, log);
  log.materials.keepIf([&](uint32_t material) { return !withheld.materials.contains(material); });
  effects.findRetexturedCasters(log.instances);
  materials.update(uploader, source, log, textures);
  statistics.instancesUploaded = instances.update(uploader, source, log.instances, withheld.instances, turn);
  if (effects.update(commands, source, withheld.effects)) batches.invalidate();
  statistics.lightsUploaded = lights.update(uploader, source, log, turn.eye, turn.frame);
  decals.update(uploader, source, log.decals, withheld.materials);
  statistics.decalsDropped = decals.dropped();
  emitters.update(source);
  instanceTree.update(uploader, source.instanceTree, log.instanceTree);
  lightTree.update(uploader, source.lightTree, log.lightTree);
  batches.update(commands, meshes);
  meshes.upload(uploader);
  textures.upload(commands);
  textures.count(statistics);
  const auto changed = [](const ChangedSet* set) { return !set->indices().empty(); };
  if (std::ranges::any_of(log.sets(), changed)) ++version_;
  statistics.meshesDropped = meshes.dropped();
  instances.deform(uploader);
  refreshSet(commands.device());
}

void GpuScene::refreshSet(gpu::Device& device) {
  const std::array<std::pair<uint32_t, const gpu::Buffer*>, kTableCount> tables{{
      {kTableVertices, &meshes.vertices()},
      {kTableAttributes, &meshes.attributes()},
      {kTableIndices, &meshes.indices()},
      {kTableClusters, &meshes.clusters()},
      {kTableMeshes, &meshes.records()},
      {kTableMaterials, &materials.buffer()},
      {kTableLayers, &materials.layers().buffer()},
      {kTableInstances, &instances.buffer()},
      {kTableMotions, &instances.motions().buffer()},
      {kTableLights, &lights.buffer()},
      {kTableBatches, &batches.buffer()},
      {kTableEffectValues, &effects.values()},
      {kTableInstanceNodes, &instanceTree.nodes()},
      {kTableInstanceCells, &instanceTree.cells()},
      {kTableLightNodes, &lightTree.nodes()},
      {kTableLightCells, &lightTree.cells()},
  }};
  if (std::ranges::all_of(tables, [&](const auto& table) { return set_.holds(table.first, *table.second); })) return;
  set_ = {device, layout_, "the scene"};
  for (const auto& [number, buffer] : tables) set_.write(number, *buffer);
}

std::vector<VkDescriptorSetLayout> GpuScene::setLayouts() const {
  return {layout_.handle(), textures.storage().layout().handle()};
}

void GpuScene::bindTo(gpu::Bindings& bindings) const {
  bindings.add(kSceneSet, set_);
  bindings.add(kTextureSet, textures.storage().set());
}

}  // namespace sconce::render
