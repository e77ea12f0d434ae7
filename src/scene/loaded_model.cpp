#include "scene/loaded_model.hpp"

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

void LoadedModel::acquire(ResourceStore& resources) {
  for (const ImageData& image : data.images) textures.push_back(resources.shareTexture(image));
  data.images.clear();
  for (const MaterialData& material : data.materials) {
    materials.push_back(resources.addMaterial(material.surface, {.name = material.name, .fromFile = true}));
    for (std::size_t slot = 0; slot < kTextureSlotCount; ++slot) {
      const auto& [image, sampling] = material.textures[slot];
      if (image != kNone) resources.setTexture(materials.back(), slot, {textures[image], sampling});
    }
  }
  std::unordered_map<const MeshGeometry*, std::uint32_t> known;
  for (const MeshData& mesh : data.meshes) {
    std::vector<std::uint32_t>& parts = meshes.emplace_back();
    for (const PrimitiveData& primitive : mesh.primitives) {
      const auto [entry, added] = known.try_emplace(primitive.geometry.get());
      if (added) {
        entry->second = resources.addMesh(primitive.geometry, {.name = mesh.name, .fromFile = true});
      } else {
        ++resources.meshes[entry->second].users;
      }
      parts.push_back(entry->second);
    }
  }
}

void LoadedModel::release(ResourceStore& resources) const {
  for (const std::vector<std::uint32_t>& parts : meshes) {
    for (const std::uint32_t mesh : parts) resources.releaseMesh(mesh);
  }
  for (const std::uint32_t material : materials) resources.releaseMaterial(material);
  for (const std::uint32_t texture : textures) resources.releaseTexture(texture);
}

}  // namespace sconce
