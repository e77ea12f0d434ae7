#include "scene/loaded_model.hpp"

#include <set>

#include "scene/checks.hpp"
#include "scene/fix_up.hpp"
#include "scene/light_store.hpp"

namespace sconce {
namespace {

std::vector<LightDesc> lampsOf(const ModelData& model) {
  std::vector<LightDesc> lamps = model.lights;
  for (const NodeDetails& details : model.nodeDetails) {
    if (!details.marks) continue;
    const std::optional<LightDesc>& light = details.marks->light;
    if (light && isAreaLight(light->type)) lamps.push_back(scaledLengths(*light, model.lengthScale));
  }
  return lamps;
}

bool anyNamesAMaterial(const ModelData& model) {
  return std::ranges::any_of(model.nodeDetails, [](const NodeDetails& details) {
    return details.marks && !(details.marks->material + details.marks->decalMaterial).empty();
  });
}

}  // namespace

LoadedModel::LoadedModel(ModelData loaded)
    : data(std::move(loaded)), rig(buildRig(data)), cutoffScale(cutoffScaleFor(lampsOf(data))) {
  if (!data.look.text.empty() || anyNamesAMaterial(data)) look = {data.look, data, lookNames(), {}};
  for (const ClipData& clip : data.clips) {
    clips.emplace_back(compileClip(clip, rig)).properties = clip.properties;
    animatesProperties = animatesProperties || !clip.properties.empty();
  }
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
  applyLookToMaterials(resources, {});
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
  for (const auto& [name, material] : addedMaterials) resources.releaseMaterial(material);
  for (const std::uint32_t texture : textures) resources.releaseTexture(texture);
}

std::vector<std::string> LoadedModel::warnings() const {
  std::vector<std::string> all = data.warnings;
  all.insert(all.end(), look.warnings.begin(), look.warnings.end());
  return all;
}

Settings LoadedModel::settings(Settings base) const {
  for (const SettingTexts* texts : {&data.settings, &data.look.settings}) {
    for (const auto& [key, value] : *texts) base.set(key, value);
  }
  return base;
}

const LookNames& LoadedModel::lookNames() {
  if (!lookNames_) lookNames_ = std::make_shared<const LookNames>(data);
  return *lookNames_;
}

void LoadedModel::applyEntry(ResourceStore& resources, const std::string& name, const TunedMaterial& tuned) {
  if (tuned.source == kNone && !addedMaterials.contains(name))
    addedMaterials[name] = resources.addMaterial({}, {.name = name, .fromFile = true});
  const MaterialData plain;
  const MaterialData& file =
      tuned.source == kNone || isTicked(tuned.entry, "deleted") ? plain : data.materials[tuned.source];
  const std::uint32_t material = materialNamed(name), own = textureOfFile(textOf(tuned.entry, "texture"));
  resources.setSurface(material, sconce::tuned(file.surface, tuned.entry));
  for (std::size_t slot = 0; slot < kTextureSlotCount; ++slot) {
    const auto& [image, sampling] = file.textures[slot];
    const bool replaced = own != kNone && static_cast<TextureSlot>(slot) == TextureSlot::kBaseColor;
    resources.setTexture(material, slot, {replaced ? own : image == kNone ? kNone : textures[image], sampling});
  }
}

void LoadedModel::applyLookToMaterials(ResourceStore& resources, const Look& before) {
  for (const auto& [name, old] : before.materials) {
    if (look.materials.contains(name)) continue;
    if (old.source == kNone) {
      resources.releaseMaterial(addedMaterials.extract(name).mapped());
    } else {
      applyEntry(resources, name, {.source = old.source});
    }
  }
  for (const auto& [name, tuned] : look.materials) {
    const auto old = before.materials.find(name);
    if (old == before.materials.end() || old->second.entry != tuned.entry) applyEntry(resources, name, tuned);
  }
}

std::uint32_t LoadedModel::materialNamed(const std::string& lookName) {
  if (lookName.empty()) return kNone;
  if (const auto added = addedMaterials.find(lookName); added != addedMaterials.end()) return added->second;
  const std::uint32_t source = lookNames().materials.find(lookName);
  return source == kNone ? kNone : materials[source];
}

std::uint32_t LoadedModel::textureOfFile(const std::string& file) const {
  const auto image = data.imagesByFile.find(file);
  return image == data.imagesByFile.end() ? kNone : textures[image->second];
}

}  // namespace sconce
