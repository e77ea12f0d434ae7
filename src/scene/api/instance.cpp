#include "core/convert.hpp"
#include "scene/access.hpp"
#include "scene/checks.hpp"

namespace sconce {

Mesh Instance::mesh() const {
  const auto [scene, instance] = SceneAccess::resolve(*this, HandleKind::kInstance);
  return SceneAccess::make<Mesh>(scene, HandleKind::kMesh, scene.data.instances[instance].mesh);
}

Material Instance::material() const {
  const auto [scene, instance] = SceneAccess::resolve(*this, HandleKind::kInstance);
  return SceneAccess::make<Material>(scene, HandleKind::kMaterial, scene.data.instances[instance].material);
}

void Instance::setMaterial(const Material& material) const {
  const auto [scene, instance] = SceneAccess::resolve(*this, HandleKind::kInstance);
  scene.instances.setMaterial(instance, SceneAccess::indexIn(scene, material, HandleKind::kMaterial));
}

bool Instance::visible() const {
  const auto [scene, instance] = SceneAccess::resolve(*this, HandleKind::kInstance);
  return scene.instances[instance].visible;
}

void Instance::setVisible(bool visible) const {
  const auto [scene, instance] = SceneAccess::resolve(*this, HandleKind::kInstance);
  if (scene.instances[instance].visible == visible) return;
  scene.instances[instance].visible = visible;
  scene.nodes.markMoved(scene.instances[instance].node);
}

bool Instance::castsShadow() const {
  const auto [scene, instance] = SceneAccess::resolve(*this, HandleKind::kInstance);
  return scene.data.instances[instance].castsShadow;
}

void Instance::setCastsShadow(bool castsShadow) const {
  const auto [scene, instance] = SceneAccess::resolve(*this, HandleKind::kInstance);
  scene.instances.setCastsShadow(instance, castsShadow);
}

LayerMask Instance::layers() const {
  const auto [scene, instance] = SceneAccess::resolve(*this, HandleKind::kInstance);
  return scene.data.instances[instance].layers;
}

void Instance::setLayers(LayerMask layers) const {
  const auto [scene, instance] = SceneAccess::resolve(*this, HandleKind::kInstance);
  scene.instances.setLayers(instance, layers);
}

Color Instance::tint() const {
  const auto [scene, instance] = SceneAccess::resolve(*this, HandleKind::kInstance);
  const glm::vec3& tint = scene.data.instances[instance].tint;
  return {tint.r, tint.g, tint.b};
}

void Instance::setTint(Color tint) const {
  const auto [scene, instance] = SceneAccess::resolve(*this, HandleKind::kInstance);
  tint = accepted(tint, "a tint");
  scene.instances.setTint(instance, toGlm(tint));
}

Box Instance::bounds() const {
  const auto [scene, instance] = SceneAccess::resolve(*this, HandleKind::kInstance);
  scene.poser.settle(scene.instances[instance].node);
  scene.flush();
  return scene.instances[instance].localBounds.empty() ? Box{} : fromGlm(scene.data.instances[instance].bounds);
}

void Instance::remove() const {
  const auto [scene, instance] = SceneAccess::resolve(*this, HandleKind::kInstance);
  const std::uint32_t node = scene.instances[instance].node;
  if (scene.nodes[node].dedicated) return scene.removeNode(node);
  scene.instances.destroy(instance);
}

}  // namespace sconce
