#include <utility>

#include "assets/load_look.hpp"
#include "scene/access.hpp"
#include "scene/apply_marks.hpp"

namespace sconce {

std::string Model::look() const {
  const auto [scene, index] = SceneAccess::resolve(*this, HandleKind::kModel);
  return scene.models[index]->data.look.text;
}

void Model::setLook(std::string_view text, const LoadOptions& options) const {
  const auto [scene, index] = SceneAccess::resolve(*this, HandleKind::kModel);
  LoadedModel& model = *scene.models[index];
  gltf::Warnings warnings;
  gltf::Resources files(model.data.path.parent_path(), options, warnings);
  LoadedLook loaded = loadLook(text, model.data, files, warnings);
  const Look before = std::exchange(model.look, {loaded.file, model.data, model.lookNames(), model.look});

  for (const std::string& line : warnings.take()) model.look.warnings.push_back(model.data.source + ": " + line);
  model.data.look = std::move(loaded.file);
  for (const ImageData& image : loaded.images) {
    model.data.imagesByFile[image.name] = static_cast<std::uint32_t>(model.textures.size());
    model.textures.push_back(scene.resources.shareTexture(image, {}));
  }
  std::vector<std::uint32_t> copies;
  for (std::uint32_t placement = 0; placement < scene.placements.end(); ++placement) {
    if (scene.placements[placement].model == &model) copies.push_back(placement);
  }
  for (const std::uint32_t placement : copies) scene.placements[placement].properties.release(scene, placement);
  model.applyLookToMaterials(scene.resources, before);
  for (const std::uint32_t placement : copies) {
    changeLook(scene, placement, before);
    scene.animateProperties(placement);
  }
}

Settings Model::settings(Settings base) const {
  const auto [scene, index] = SceneAccess::resolve(*this, HandleKind::kModel);
  return scene.models[index]->settings(std::move(base));
}

std::string Node::lookName() const {
  const auto [scene, node] = SceneAccess::resolve(*this, HandleKind::kNode);
  if (const auto tuned = scene.tunedNodes.find(node); tuned != scene.tunedNodes.end()) return tuned->second->lookName;
  const NodeState& state = scene.nodes[node];
  return state.source == kNone ? "" : scene.placements[state.placement].model->lookNames().nodes.names[state.source];
}

std::string Material::lookName() const {
  const auto [scene, material] = SceneAccess::resolve(*this, HandleKind::kMaterial);
  for (std::uint32_t index = 0; index < scene.models.end(); ++index) {
    if (!scene.models.alive(index)) continue;
    LoadedModel& model = *scene.models[index];
    if (const auto own = std::ranges::find(model.materials, material); own != model.materials.end())
      return model.lookNames().materials.names[own - model.materials.begin()];
    for (const auto& [name, added] : model.addedMaterials) {
      if (added == material) return name;
    }
  }
  return {};
}

Settings withLooks(const Scene& scene, Settings given) {
  const SceneState& state = *SceneAccess::stateOf(scene);
  const Settings plain;
  Settings looks;
  for (std::uint32_t index = 0; index < state.models.end(); ++index) {
    if (state.models.alive(index)) looks = state.models[index]->settings(looks);
  }
  for (const SettingInfo& info : settingsTable()) {
    if (given.get(info.key) == plain.get(info.key)) given.set(info.key, looks.get(info.key));
  }
  return given;
}

}  // namespace sconce
