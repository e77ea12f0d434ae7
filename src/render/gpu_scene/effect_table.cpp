#include "render/gpu_scene/effect_table.hpp"

#include <algorithm>

namespace sconce::render {

GpuEffect& EffectTable::effectOf(const std::shared_ptr<const EffectProgram>& program) {
  const auto [entry, added] = effects_.try_emplace(program.get());
  if (added) entry->second = {program, ++lastNumber_};
  return entry->second;
}

/// A texture's value is two handles: for linear data, and for sRGB.
glm::uvec4 EffectTable::holdValue(const EffectSource& source, const ParameterValue& value) {
  if (value.components > 0) return glm::floatBitsToUint(value.numbers);
  if (!value.image) return {kNoTexture, kNoTexture};
  textures_.retain(value.image);
  return {source.samplesData ? textures_.acquirePinned(*value.image, false) : kNoTexture,
          source.samplesColor ? textures_.acquirePinned(*value.image, true) : kNoTexture};
}

uint32_t EffectTable::hold(gpu::Commands& commands, const EffectBinding& binding) {
  Held& held = bindings_[&binding];
  if (held.users++ == 0) {
    held.range = values_.add(commands, binding.values.size(),
                             [&](std::size_t i) { return holdValue(binding.program->source, binding.values[i]); });
  }
  return held.range.first;
}

void EffectTable::letGo(const EffectBinding& binding) {
  if (--bindings_[&binding].users > 0) return;
  values_.release(bindings_.extract(&binding).mapped().range);
  for (const ParameterValue& value : binding.values) {
    if (value.image) textures_.release(*value.image);
  }
}

bool EffectTable::isRetextured(const EffectBinding& binding) const {
  const auto rewritten = [&](const ParameterValue& value) { return value.image && textures_.rewritten(*value.image); };
  return textures_.anyRewritten() && std::ranges::any_of(binding.values, rewritten);
}

void EffectTable::findRetexturedCasters(ChangedSet& instances) const {
  if (!textures_.anyRewritten()) return;
  for (const auto& [instance, assignment] : assignments_) {
    const EffectBinding& binding = *assignment.binding;
    if (binding.program->source.changesShadow() && isRetextured(binding)) instances.add(instance);
  }
}

void EffectTable::beginFrame(const ViewTurn& turn) {
  frame_ = turn.frame;
  for (; !former_.empty() && former_.front().first <= turn.oldestSince; former_.pop_front())
    letGo(*former_.front().second);
}

bool EffectTable::assign(gpu::Commands& commands, uint32_t instance,
                         const std::shared_ptr<const EffectBinding>& binding) {
  const auto found = assignments_.find(instance);
  const Assignment old = found == assignments_.end() ? Assignment{} : found->second;
  if (old.binding) found->second.use.formerValues = kNone;
  if (old.binding == binding) return binding && isRetextured(*binding);
  if (old.binding) old.use.effect->instances.erase(instance);
  const bool moves =
      binding && old.binding && binding->program == old.binding->program && binding->program->source.movesVertices;
  if (binding) {
    GpuEffect& effect = effectOf(binding->program);
    effect.instances.insert(instance);
    assignments_[instance] = {binding, {&effect, hold(commands, *binding), moves ? old.use.firstValue : kNone}};
  } else {
    assignments_.erase(found);
  }
  // The old binding is released last, so that a texture that both use is not uploaded again.
  if (moves) former_.emplace_back(frame_, old.binding);
  if (old.binding && !moves) letGo(*old.binding);
  return true;
}

EffectTable::Use EffectTable::useOf(uint32_t instance) const {
  const auto found = assignments_.find(instance);
  return found == assignments_.end() ? Use{} : found->second.use;
}

bool EffectTable::has(uint32_t number) const {
  return std::ranges::any_of(effects_, [&](const auto& entry) { return entry.second.number == number; });
}

bool EffectTable::update(gpu::Commands& commands, const SceneData& scene,
                         const std::set<const EffectProgram*>& withheld) {
  values_.ensureBuffer(commands);
  for (const std::shared_ptr<const EffectProgram>& program : scene.effects) {
    if (program && !withheld.contains(program.get())) effectOf(program);
  }
  return std::erase_if(effects_, [&](const auto& entry) {
           return std::ranges::count(scene.effects, entry.second.program) == 0;
         }) > 0;
}

}  // namespace sconce::render
