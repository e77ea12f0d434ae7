#include "core/emitter_presets.hpp"
#include "scene/access.hpp"
#include "scene/checks.hpp"
#include "scene/particle_checks.hpp"

namespace sconce {

EmitterDesc Emitter::desc() const {
  const auto [scene, emitter] = SceneAccess::resolve(*this, HandleKind::kEmitter);
  return scene.emitters[emitter].emission.desc();
}

void Emitter::setDesc(const EmitterDesc& desc) const {
  const auto [scene, emitter] = SceneAccess::resolve(*this, HandleKind::kEmitter);
  scene.emitters.setDesc(emitter, accepted(desc));
}

void Emitter::burst(std::uint32_t count) const {
  const auto [scene, emitter] = SceneAccess::resolve(*this, HandleKind::kEmitter);
  checkRange(count, "a burst's count", 0, kMaxBurst);
  scene.emitters.burst(emitter, count);
}

void Emitter::setParticles(std::span<const Particle> particles) const {
  const auto [scene, emitter] = SceneAccess::resolve(*this, HandleKind::kEmitter);
  check(particles);
  scene.emitters.setParticles(emitter, particles);
}

std::size_t Emitter::particleCount() const {
  const auto [scene, emitter] = SceneAccess::resolve(*this, HandleKind::kEmitter);
  scene.emitters.emit(emitter);
  return scene.data.emitters[emitter].emittedCount() + scene.data.emitters[emitter].given.size();
}

Texture Emitter::texture() const {
  const auto [scene, emitter] = SceneAccess::resolve(*this, HandleKind::kEmitter);
  return SceneAccess::make<Texture>(scene, HandleKind::kTexture, scene.emitters[emitter].texture);
}

void Emitter::setTexture(const Texture& texture) const {
  const auto [scene, emitter] = SceneAccess::resolve(*this, HandleKind::kEmitter);
  scene.emitters.setTexture(emitter,
                            texture == Texture() ? kNone : SceneAccess::indexIn(scene, texture, HandleKind::kTexture));
}

void Emitter::remove() const {
  const auto [scene, emitter] = SceneAccess::resolve(*this, HandleKind::kEmitter);
  const std::uint32_t node = scene.emitters[emitter].node;
  if (scene.nodes[node].dedicated) return scene.removeNode(node);
  scene.emitters.destroy(emitter);
}

EmitterDesc emitterPreset(EmitterPreset preset, float scale) {
  checkEnum(preset, EmitterPreset::kDust, "an emitter's preset");
  checkRange(scale, "a preset's scale", kMinPresetScale, kMaxPresetScale);
  return scaledPreset(preset, scale);
}

}  // namespace sconce
