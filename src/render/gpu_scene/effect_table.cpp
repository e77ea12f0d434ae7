#include "render/gpu_scene/effect_table.hpp"

#include <algorithm>

#include "render/lights/light_types.h"

namespace sconce::render {

GpuEffect::GpuEffect(gpu::Device& device, std::shared_ptr<const EffectProgram> compiled, uint32_t id)
    : program(std::move(compiled)), number(id), surfaces(device, program.get()) {
  const auto build = [&](EffectStage stage) {
    if (program->codeOf(stage).empty()) return gpu::Pipeline();
    return gpu::Pipeline(device, program->codeOf(stage),
                         withDeviceConstants(device, {kFeatureSuns | kFeatureMaskedCasters}));
  };
  if (!device.isSoftware()) surfaces.buildAll();
  shadow = build(EffectStage::kShadow);
  forward = build(EffectStage::kForward);
}

GpuEffect& EffectTable::effectOf(gpu::Device& device, const std::shared_ptr<const EffectProgram>& program) {
  const auto [entry, added] = effects_.try_emplace(program.get(), device, program, lastNumber_ + 1);
  if (added) ++lastNumber_;
  return entry->second;
}

glm::uvec4 EffectTable::holdValue(gpu::Commands& commands, const ParameterValue& value) {
  if (!value.image) return glm::floatBitsToUint(value.components > 0 ? value.numbers : vec4(0));
  Held& held = images_[value.image.get()];
  if (held.users++ == 0) held.range = texels_.addBytes(commands, value.image->rgba);
  return {held.range.first, value.image->size.width, value.image->size.height, 0};
}

uint32_t EffectTable::hold(gpu::Commands& commands, const EffectBinding& binding) {
  Held& held = bindings_[&binding];
  if (held.users++ == 0) {
    held.range = values_.add(commands, binding.values.size(),
                             [&](std::size_t i) { return holdValue(commands, binding.values[i]); });
  }
  return held.range.first;
}

void EffectTable::letGo(const EffectBinding& binding) {
  if (--bindings_[&binding].users > 0) return;
  values_.release(bindings_.extract(&binding).mapped().range);
  for (const ParameterValue& value : binding.values) {
    if (value.image && --images_[value.image.get()].users == 0)
      texels_.release(images_.extract(value.image.get()).mapped().range);
  }
}

bool EffectTable::assign(gpu::Commands& commands, uint32_t instance,
                         const std::shared_ptr<const EffectBinding>& binding) {
  const auto found = assignments_.find(instance);
  const Assignment old = found == assignments_.end() ? Assignment{} : found->second;
  if (old.binding == binding) return false;
  if (old.binding) old.use.effect->instances.erase(instance);
  if (binding) {
    GpuEffect& effect = effectOf(commands.device(), binding->program);
    effect.instances.insert(instance);
    assignments_[instance] = {binding, {&effect, hold(commands, *binding)}};
  } else {
    assignments_.erase(found);
  }
  // Only now, so that a texture that both have is not uploaded again.
  if (old.binding) letGo(*old.binding);
  return true;
}

EffectTable::Use EffectTable::useOf(uint32_t instance) const {
  const auto found = assignments_.find(instance);
  return found == assignments_.end() ? Use{} : found->second.use;
}

bool EffectTable::update(gpu::Commands& commands, const SceneData& scene) {
  commands.bind(kSlotEffectValues, values_.buffer(commands));
  commands.bind(kSlotEffectTexels, texels_.buffer(commands));
  // Ahead of its first use, which then causes no hitch.
  for (const std::shared_ptr<const EffectProgram>& program : scene.effects) {
    if (program) effectOf(commands.device(), program);
  }
  return std::erase_if(effects_, [&](const auto& entry) {
           return std::ranges::count(scene.effects, entry.second.program) == 0;
         }) > 0;
}

}  // namespace sconce::render
