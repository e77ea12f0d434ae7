#include "scene/access.hpp"
#include "scene/checks.hpp"

namespace sconce {
namespace {

Target resolve(const Light& light) { return SceneAccess::resolve(light, HandleKind::kLight); }

const LightState& stateOf(const Light& light) {
  const auto [scene, index] = resolve(light);
  return scene.lights[index];
}

/// Calls `change(LightStore, index)`, and lets a model that carries the light know if it now reaches further.
template <class Change>
void changeLight(const Light& light, const Change& change) {
  const auto [scene, index] = resolve(light);
  const float range = scene.data.lights[index].range;
  change(scene.lights, index);
  if (scene.data.lights[index].range > range) scene.poser.invalidateReach(scene.lights[index].node);
}

template <class Edit>
void editLight(const Light& light, const Edit& edit) {
  changeLight(light, [&](LightStore& lights, std::uint32_t index) {
    edit(lights[index]);
    lights.refresh(index);
  });
}

}  // namespace

LightDesc Light::desc() const {
  LightDesc desc = stateOf(*this).desc;
  desc.name = name();
  desc.transform = transform();
  desc.color = color();
  return desc;
}

LightType Light::type() const { return stateOf(*this).desc.type; }

Color Light::color() const {
  const auto [scene, index] = resolve(*this);
  return scene.lights.colorOf(index);
}

void Light::setColor(Color color) const { fadeTo(color, 0); }

void Light::fadeTo(Color color, float seconds) const {
  color = accepted(color, "a light's color");
  seconds = accepted(seconds, "a fade's seconds", 0);
  changeLight(*this, [&](LightStore& lights, std::uint32_t index) { lights.fadeTo(index, color, seconds); });
}

float Light::intensity() const { return stateOf(*this).desc.intensity; }

void Light::setIntensity(float intensity) const {
  intensity = accepted(intensity, "a light's intensity", 0);
  editLight(*this, [&](LightState& state) { state.desc.intensity = intensity; });
}

float Light::currentIntensity() const {
  const auto [scene, index] = resolve(*this);
  return scene.lights.intensityOf(index);
}

float Light::range() const {
  const auto [scene, index] = resolve(*this);
  return scene.lights.rangeOf(index);
}

void Light::setRange(float metres) const {
  metres = accepted(metres, "a light's range", 0);
  editLight(*this, [&](LightState& state) { state.desc.range = metres; });
}

void Light::setCone(float inner, float outer) const {
  const LightDesc valid = accepted(LightDesc{.innerCone = inner, .outerCone = outer});
  editLight(*this, [&](LightState& state) {
    state.desc.innerCone = valid.innerCone;
    state.desc.outerCone = valid.outerCone;
  });
}

bool Light::enabled() const { return stateOf(*this).desc.enabled; }

void Light::setEnabled(bool enabled) const {
  editLight(*this, [&](LightState& state) { state.desc.enabled = enabled; });
}

bool Light::castsShadow() const { return stateOf(*this).desc.castsShadow; }

void Light::setCastsShadow(bool castsShadow) const {
  editLight(*this, [&](LightState& state) { state.desc.castsShadow = castsShadow; });
}

void Light::setShadowPriority(float priority) const {
  checkPositive(priority, "a light's shadowPriority");
  editLight(*this, [&](LightState& state) { state.desc.shadowPriority = priority; });
}

void Light::setSourceRadius(float radius) const {
  radius = accepted(radius, "a light's sourceRadius", 0);
  editLight(*this, [&](LightState& state) { state.desc.sourceRadius = radius; });
}

void Light::setSize(Vec2 metres) const {
  metres = accepted(LightDesc{.size = metres}).size;
  editLight(*this, [&](LightState& state) { state.desc.size = metres; });
}

LayerMask Light::layers() const { return stateOf(*this).layers; }

void Light::setLayers(LayerMask layers) const {
  editLight(*this, [&](LightState& state) { state.layers = layers; });
}

void Light::setFogScale(float scale) const {
  scale = accepted(LightDesc{.fogScale = scale}).fogScale;
  editLight(*this, [&](LightState& state) { state.desc.fogScale = scale; });
}

Texture Light::pattern() const {
  const auto [scene, index] = resolve(*this);
  return SceneAccess::make<Texture>(scene, HandleKind::kTexture, scene.lights[index].pattern);
}

void Light::setPattern(const Texture& texture) const {
  const auto [scene, index] = resolve(*this);
  if (texture == Texture()) return scene.lights.setPattern(index, kNone);
  if (type() != LightType::kPoint && type() != LightType::kSpot)
    refuse("only a point or spot light can have a pattern");
  scene.lights.setPattern(index, SceneAccess::indexIn(scene, texture, HandleKind::kTexture));
}

Pulse Light::pulse() const { return stateOf(*this).pulse; }

void Light::setPulse(const Pulse& pulse) const {
  Pulse valid = pulse;
  valid.depth = accepted(pulse.depth, "a pulse's depth", 0, 1);
  valid.frequency = accepted(pulse.frequency, "a pulse's frequency", 0);
  check(valid);
  editLight(*this, [&](LightState& state) { state.pulse = valid; });
}

Flicker Light::flicker() const { return stateOf(*this).flicker; }

void Light::setFlicker(const Flicker& flicker) const {
  Flicker valid = flicker;
  valid.depth = accepted(flicker.depth, "a flicker's depth", 0, 1);
  valid.frequency = accepted(flicker.frequency, "a flicker's frequency", 0);
  editLight(*this, [&](LightState& state) { state.flicker = valid; });
}

void Light::remove() const {
  const auto [scene, index] = resolve(*this);
  const std::uint32_t node = scene.lights[index].node;
  if (scene.nodes[node].dedicated) return scene.removeNode(node);
  scene.lights.destroy(index);
}

}  // namespace sconce
