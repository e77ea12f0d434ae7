#include "scene/access.hpp"
#include "scene/checks.hpp"

namespace sconce {

Fog FogVolume::fog() const {
  const auto [scene, volume] = SceneAccess::resolve(*this, HandleKind::kFogVolume);
  return scene.data.fogVolumes[volume].fog;
}

void FogVolume::setFog(const Fog& fog) const {
  const auto [scene, volume] = SceneAccess::resolve(*this, HandleKind::kFogVolume);
  scene.data.fogVolumes[volume].fog = accepted(fog);
}

void FogVolume::remove() const {
  const auto [scene, volume] = SceneAccess::resolve(*this, HandleKind::kFogVolume);
  const std::uint32_t node = scene.fogVolumes[volume];
  if (scene.nodes[node].dedicated) return scene.removeNode(node);
  scene.removeFogVolume(volume);
}

}  // namespace sconce
