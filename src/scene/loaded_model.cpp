#include "scene/loaded_model.hpp"

#include <set>

#include "scene/checks.hpp"

namespace sconce {

LoadedModel::LoadedModel(ModelData loaded) : data(std::move(loaded)), rig(buildRig(data)) {
  for (const ClipData& clip : data.clips) clips.push_back(compileClip(clip, rig));
  for (const Rig::Joint& joint : rig.joints) {
    const NodeData& node = data.nodes[joint.node];
    if (node.mesh == kNone) continue;
    for (const PrimitiveData& primitive : data.meshes[node.mesh].primitives) {
      const MeshGeometry& geometry = *primitive.geometry;
      const bool skinned = isSkinned(node, geometry);
      if ((skinned || joint.weightCount > 0) && !poseBounds.contains({&geometry, skinned})) {
        poseBounds[{&geometry, skinned}] = buildPoseBounds(geometry, skinned);
      }
    }
  }
}

void LoadedModel::addClip(ClipData clip) {
  clips.push_back(compileClip(clip, rig));
  data.clips.push_back(std::move(clip));
}

std::size_t LoadedModel::clipNamed(std::string_view name) const {
  for (std::size_t i = 0; i < data.clips.size(); ++i) {
    if (data.clips[i].name == name) return i;
  }
  std::vector<std::string> names;
  names.reserve(data.clips.size());
  for (const ClipData& clip : data.clips) names.push_back(clip.name);
  refuseName("clip", name, data.source, names);
}

std::uint32_t LoadedModel::jointNamed(std::string_view name) const {
  const auto named = std::ranges::find(rig.names, name);
  if (name.empty() || named == rig.names.end()) refuseName("joint", name, data.source, rig.names);
  return named - rig.names.begin();
}

void LoadedModel::acquire(ResourceStore& resources) {
  preparedImages.resize(data.images.size());
  for (std::size_t i = 0; i < data.images.size(); ++i)
    textures.push_back(resources.shareTexture(data.images[i], preparedImages[i]));
  data.images.clear();
  preparedImages.clear();
  for (const MaterialData& material : data.materials) {
    materials.push_back(resources.addMaterial(material.surface, {.name = material.name, .fromFile = true}));
    for (std::size_t slot = 0; slot < kTextureSlotCount; ++slot) {
      const auto& [image, sampling] = material.textures[slot];
      if (image != kNone) resources.setTexture(materials.back(), slot, {textures[image], sampling});
    }
  }
  for (const MeshData& mesh : data.meshes) {
    const auto hold = [&](const std::shared_ptr<const MeshGeometry>& geometry) {
      const auto [entry, added] = meshes.try_emplace(geometry.get());
      if (added) entry->second = resources.addMesh(geometry, {.name = mesh.name, .fromFile = true});
    };
    for (const PrimitiveData& primitive : mesh.primitives) {
      hold(primitive.geometry);
      std::ranges::for_each(primitive.variantGeometries, hold);
    }
  }
}

void LoadedModel::release(ResourceStore& resources) const {
  // In a fixed order, so that the slots that later meshes get do not depend on addresses.
  std::set<std::uint32_t> held;
  for (const auto& [geometry, mesh] : meshes) held.insert(mesh);
  for (const std::uint32_t mesh : held) resources.releaseMesh(mesh);
  for (const std::uint32_t material : materials) resources.releaseMaterial(material);
  for (const std::uint32_t texture : textures) resources.releaseTexture(texture);
}

}  // namespace sconce
