#include "scene/effect_store.hpp"

#include <algorithm>
#include <utility>

#include "core/log.hpp"
#include "platform/paths.hpp"
#include "scene/checks.hpp"

namespace sconce {
namespace {

std::shared_ptr<const EffectBinding> withValues(EffectBinding binding, const NamedValues& values) {
  for (std::size_t i = 0; i < binding.values.size(); ++i) {
    const auto found = values.find(binding.program->source.parameters[i].name);
    // A reload may have given the name another type.
    if (found != values.end() && found->second.components == binding.values[i].components)
      binding.values[i] = found->second;
  }
  return std::make_shared<EffectBinding>(std::move(binding));
}

}  // namespace

std::uint32_t EffectStore::load(const std::filesystem::path& path, const EffectOptions& options) {
  const platform::FileStatus stamp = platform::statusOf(path);
  std::shared_ptr<const EffectProgram> program = loadEffectProgram(path, options.read);
  // The host may change its working folder while the file is watched.
  const std::uint32_t effect = add({options.read ? path : std::filesystem::absolute(path), options, stamp});
  rebind(effect, std::move(program));
  return effect;
}

void EffectStore::rebind(std::uint32_t effect, std::shared_ptr<const EffectProgram> program) {
  EffectState& state = (*this)[effect];
  recordAt(data_.effects, effect) = program;
  EffectBinding binding{std::move(program)};
  for (const EffectParameter& parameter : binding.program->source.parameters) {
    binding.values.push_back({parameter.components, parameter.initial});
  }
  state.shared = withValues(std::move(binding), state.values);
  for (const std::uint32_t user : state.users) {
    changes_.instances.add(user);
    if (const auto own = onInstances_.find(user); own != onInstances_.end()) own->second.valuesChanged = true;
  }
}

void EffectStore::destroy(std::uint32_t effect) {
  for (const std::uint32_t user : (*this)[effect].users) changes_.instances.add(user);
  data_.effects[effect] = nullptr;
  remove(effect);
}

void EffectStore::reloadSavedFiles() {
  for (std::uint32_t effect = 0; effect < end(); ++effect) {
    EffectState& state = (*this)[effect];
    if (!alive(effect) || !state.options.watch || state.options.read) continue;
    const platform::FileStatus stamp = platform::statusOf(state.path);
    if (std::exchange(state.stamp, stamp) == stamp) continue;
    try {
      rebind(effect, loadEffectProgram(state.path));
      state.error.clear();
    } catch (const Error& error) {
      state.error = error.what();
      logTo(state.options.log, LogLevel::kError, state.error);
    }
  }
}

void EffectStore::attachToInstance(std::uint32_t instance, std::uint32_t effect) {
  onInstances_[instance] = {instances_.generation(instance),
                            effect == kNone ? std::nullopt : std::optional(refTo(effect))};
  changes_.instances.add(instance);
}

void EffectStore::attachToMaterial(std::uint32_t material, std::uint32_t effect) {
  onMaterials_[material] = {resources_.materials.generation(material),
                            effect == kNone ? std::nullopt : std::optional(refTo(effect))};
  for (std::uint32_t instance = 0; instance < data_.instances.size(); ++instance) {
    if (data_.instances[instance].material == material) changes_.instances.add(instance);
  }
}

std::uint32_t EffectStore::attachedEffect(const Attachments& attachments, const Slots& owners,
                                          std::uint32_t owner) const {
  const auto found = attachments.find(owner);
  if (found == attachments.end() || found->second.ownerGeneration != owners.generation(owner)) return kNone;
  const std::optional<SlotRef>& effect = found->second.effect;
  return effect && holds(*effect) ? effect->index : kNone;
}

std::uint32_t EffectStore::effectOf(std::uint32_t instance) const {
  if (!instances_.alive(instance)) return kNone;
  const std::uint32_t own = attachedEffect(onInstances_, instances_, instance);
  return own != kNone ? own : attachedEffect(onMaterials_, resources_.materials, data_.instances[instance].material);
}

void EffectStore::checkValue(std::uint32_t effect, std::string_view name, const ParameterValue& value) const {
  if (effect == kNone) refuse("there is no effect to set '" + std::string(name) + "' of");
  constexpr std::array kTypes{"a texture", "a float", "a vec2", "a vec3", "a vec4"};
  const std::vector<EffectParameter>& parameters = (*this)[effect].shared->program->source.parameters;
  for (const EffectParameter& parameter : parameters) {
    if (parameter.name != name) continue;
    for (int i = 0; i < value.components; ++i) checkRange(value.numbers[i], parameter.name);
    if (parameter.components == value.components) return;
    refuse("the parameter '" + parameter.name + "' is " + kTypes[parameter.components] + ", not " +
           kTypes[value.components]);
  }
  std::vector<std::string> names(parameters.size());
  std::ranges::transform(parameters, names.begin(), &EffectParameter::name);
  refuseName("parameter", name, platform::toUtf8((*this)[effect].path), names);
}

void EffectStore::checkUnused(const TextureSource& texture) const {
  const auto search = [&](std::uint32_t effect, const NamedValues& values) {
    for (const auto& [name, value] : values) {
      if (value.image.get() != &texture) continue;
      refuse("the texture cannot be removed while it is in use, as '" + name + "' of " +
             platform::toUtf8((*this)[effect].path));
    }
  };
  for (std::uint32_t effect = 0; effect < end(); ++effect) search(effect, (*this)[effect].values);
  for (const auto& [instance, own] : onInstances_) {
    const std::uint32_t effect = own.ownerGeneration == instances_.generation(instance) ? effectOf(instance) : kNone;
    if (effect != kNone) search(effect, own.values);
  }
}

void EffectStore::setValue(std::uint32_t effect, std::string_view name, const ParameterValue& value) {
  (*this)[effect].values[std::string(name)] = value;
  rebind(effect, (*this)[effect].shared->program);
}

void EffectStore::setInstanceValue(std::uint32_t instance, std::string_view name, const ParameterValue& value) {
  Attachment& own = onInstances_[instance];
  if (own.ownerGeneration != instances_.generation(instance)) own = {instances_.generation(instance)};
  if (std::exchange(own.values[std::string(name)], value) == value) return;
  own.valuesChanged = true;
  changes_.instances.add(instance);
}

void EffectStore::resolve() {
  if (end() == 0) return;
  // Resolving adds nothing to the set that is not in it already.
  for (const std::uint32_t instance : changes_.instances.indices()) resolve(instance);
}

void EffectStore::resolve(std::uint32_t instance) {
  auto own = onInstances_.find(instance);
  if (own != onInstances_.end() && own->second.ownerGeneration != instances_.generation(instance)) {
    onInstances_.erase(own);
    own = onInstances_.end();
  }
  const std::uint32_t effect = effectOf(instance);
  if (const auto old = resolved_.find(instance); old != resolved_.end() && old->second != effect) {
    (*this)[old->second].users.erase(instance);
    resolved_.erase(old);
  }
  std::shared_ptr<const EffectBinding>& binding = data_.instances[instance].effect;
  if (effect == kNone) {
    binding = nullptr;
  } else {
    resolved_[instance] = effect;
    EffectState& state = (*this)[effect];
    const bool joined = state.users.insert(instance).second || !binding;
    if (own == onInstances_.end() || own->second.values.empty()) {
      binding = state.shared;
    } else if (std::exchange(own->second.valuesChanged, false) || joined) {
      binding = withValues(*state.shared, own->second.values);
    }
  }
  if (instances_.alive(instance)) instances_.setMargin(instance, binding ? binding->program->source.reach : 0);
}

}  // namespace sconce
