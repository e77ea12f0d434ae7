#include "scene/access.hpp"
#include "scene/checks.hpp"

namespace sconce {
namespace {

using enum HandleKind;

LoadedModel& loadedOf(const Model& model) {
  const auto [scene, index] = SceneAccess::resolve(model, kModel);
  return *scene.models[index];
}

}  // namespace

Placement Model::place(const Transform& transform) const {
  const auto [scene, index] = SceneAccess::resolve(*this, kModel);
  check(transform);
  return SceneAccess::make<Placement>(scene, kPlacement, placeModel(scene, *scene.models[index], transform));
}

std::vector<std::string> Model::warnings() const { return loadedOf(*this).warnings(); }

std::string Model::generator() const { return loadedOf(*this).data.generator; }

std::vector<ClipInfo> Model::clips() const {
  std::vector<ClipInfo> infos;
  for (const ClipData& clip : loadedOf(*this).data.clips) infos.push_back({clip.name, clip.duration});
  return infos;
}

std::vector<std::string> Model::joints() const {
  const Rig& rig = loadedOf(*this).rig;
  std::vector<std::string> names;
  for (const std::uint32_t joint : rig.skinJoints()) names.push_back(rig.names[joint]);
  return names;
}

std::vector<std::string> Model::variants() const { return loadedOf(*this).data.variants; }

std::vector<Material> Model::materials() const {
  const auto [scene, index] = SceneAccess::resolve(*this, kModel);
  std::vector<Material> handles;
  for (const std::uint32_t material : scene.models[index]->materials)
    handles.push_back(SceneAccess::make<Material>(scene, kMaterial, material));
  for (const auto& [name, material] : scene.models[index]->addedMaterials)
    handles.push_back(SceneAccess::make<Material>(scene, kMaterial, material));
  return handles;
}

void Model::unload() const {
  const auto [scene, index] = SceneAccess::resolve(*this, kModel);
  const LoadedModel* model = scene.models[index].get();
  for (std::uint32_t placement = 0; placement < scene.placements.end(); ++placement) {
    if (scene.placements[placement].model == model) scene.removeNode(scene.placements[placement].root);
  }
  model->release(scene.resources);
  scene.models.remove(index);
}

}  // namespace sconce
