#include "core/convert.hpp"
#include "core/work_scope.hpp"
#include "scene/access.hpp"

namespace sconce {
namespace {

ParameterValue parameterOf(const SceneState&, const EffectValue& value) {
  struct {
    ParameterValue operator()(float x) const { return {1, {x, 0, 0, 0}}; }
    ParameterValue operator()(Vec2 v) const { return {2, {toGlm(v), 0, 0}}; }
    ParameterValue operator()(Vec3 v) const { return {3, {toGlm(v), 0}}; }
    ParameterValue operator()(Color c) const { return {3, {toGlm(c), 0}}; }
    ParameterValue operator()(Vec4 v) const { return {4, toGlm(v)}; }
  } const convert;
  return std::visit(convert, value);
}

ParameterValue parameterOf(const SceneState& scene, const Texture& texture) {
  if (texture == Texture()) return {};
  return {.image = scene.data.textures[SceneAccess::indexIn(scene, texture, HandleKind::kTexture)].image};
}

/// kNone for an empty handle.
std::uint32_t effectIn(const SceneState& scene, const Effect& effect) {
  return effect == Effect() ? kNone : SceneAccess::indexIn(scene, effect, HandleKind::kEffect);
}

template <class Value>
void setShared(const Effect& handle, std::string_view name, const Value& given) {
  const auto [scene, effect] = SceneAccess::resolve(handle, HandleKind::kEffect);
  const ParameterValue value = parameterOf(scene, given);
  scene.effects.checkValue(effect, name, value);
  scene.effects.setValue(effect, name, value);
}

/// Sets it on those of the instances that have an effect, of which there must be one.
template <class Value>
void setOnInstances(SceneState& scene, std::span<const Instance> instances, std::string_view name, const Value& given) {
  const ParameterValue value = parameterOf(scene, given);
  std::vector<std::uint32_t> affected;
  for (const Instance& instance : instances) {
    if (scene.effects.effectOf(instance.index()) != kNone) affected.push_back(instance.index());
  }
  if (affected.empty()) scene.effects.checkValue(kNone, name, value);
  for (const std::uint32_t instance : affected) scene.effects.checkValue(scene.effects.effectOf(instance), name, value);
  for (const std::uint32_t instance : affected) scene.effects.setInstanceValue(instance, name, value);
}

}  // namespace

Effect Scene::loadEffect(const std::filesystem::path& path, const EffectOptions& options) {
  SceneState& scene = *SceneAccess::stateOf(*this);
  const WorkScope scope(scene.jobs);
  return SceneAccess::make<Effect>(scene, HandleKind::kEffect, scene.effects.load(path, options));
}

std::vector<std::string> Effect::parameters() const {
  const auto [scene, effect] = SceneAccess::resolve(*this, HandleKind::kEffect);
  std::vector<std::string> names;
  for (const EffectParameter& parameter : scene.effects[effect].shared->program->source.parameters) {
    names.push_back(parameter.name);
  }
  return names;
}

void Effect::setParameter(std::string_view name, const EffectValue& value) const { setShared(*this, name, value); }
void Effect::setParameter(std::string_view name, const Texture& texture) const { setShared(*this, name, texture); }

std::string Effect::error() const {
  const auto [scene, effect] = SceneAccess::resolve(*this, HandleKind::kEffect);
  return scene.effects[effect].error;
}

void Effect::remove() const {
  const auto [scene, effect] = SceneAccess::resolve(*this, HandleKind::kEffect);
  scene.effects.destroy(effect);
}

void Material::setEffect(const Effect& effect) const {
  const auto [scene, material] = SceneAccess::resolve(*this, HandleKind::kMaterial);
  scene.effects.attachToMaterial(material, effectIn(scene, effect));
}

void Instance::setEffect(const Effect& effect) const {
  const auto [scene, instance] = SceneAccess::resolve(*this, HandleKind::kInstance);
  scene.effects.attachToInstance(instance, effectIn(scene, effect));
}

void Instance::setParameter(std::string_view name, const EffectValue& value) const {
  setOnInstances(SceneAccess::resolve(*this, HandleKind::kInstance).scene, {this, 1}, name, value);
}

void Instance::setParameter(std::string_view name, const Texture& texture) const {
  setOnInstances(SceneAccess::resolve(*this, HandleKind::kInstance).scene, {this, 1}, name, texture);
}

void Placement::setEffect(const Effect& effect) const {
  for (const Instance& instance : instances()) instance.setEffect(effect);
}

void Placement::setParameter(std::string_view name, const EffectValue& value) const {
  setOnInstances(SceneAccess::resolve(*this).scene, instances(), name, value);
}

void Placement::setParameter(std::string_view name, const Texture& texture) const {
  setOnInstances(SceneAccess::resolve(*this).scene, instances(), name, texture);
}

}  // namespace sconce
