#include "scene/access.hpp"
#include "scene/checks.hpp"

namespace sconce {

DecalDesc Decal::desc() const {
  const auto [scene, decal] = SceneAccess::resolve(*this, HandleKind::kDecal);
  return scene.data.decals[decal].desc;
}

void Decal::setDesc(const DecalDesc& desc) const {
  const auto [scene, decal] = SceneAccess::resolve(*this, HandleKind::kDecal);
  scene.decals.setDesc(decal, accepted(desc));
}

Material Decal::material() const {
  const auto [scene, decal] = SceneAccess::resolve(*this, HandleKind::kDecal);
  return SceneAccess::make<Material>(scene, HandleKind::kMaterial, scene.data.decals[decal].material);
}

void Decal::setMaterial(const Material& material) const {
  const auto [scene, decal] = SceneAccess::resolve(*this, HandleKind::kDecal);
  scene.decals.setMaterial(decal, SceneAccess::indexIn(scene, material, HandleKind::kMaterial));
}

void Decal::remove() const {
  const auto [scene, decal] = SceneAccess::resolve(*this, HandleKind::kDecal);
  scene.removeNode(scene.decals[decal]);
}

}  // namespace sconce
