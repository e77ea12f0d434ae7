#include "editor.hpp"

#include <algorithm>
#include <utility>

namespace sconce::cli {

LightValues LightValues::of(const Light& light) {
  const LightDesc desc = light.desc();
  return {desc.transform, desc.color,        desc.intensity,  desc.range,       desc.innerCone,
          desc.outerCone, desc.sourceRadius, light.flicker(), desc.castsShadow, desc.enabled};
}

void LightValues::applyTo(const Light& light) const {
  // Setting a transform would drop the node's shear, and freeze a clip's present pose into it.
  if (transform != light.transform()) light.setTransform(transform);
  light.setColor(color);
  light.setIntensity(intensity);
  light.setRange(range);
  light.setCone(innerCone, outerCone);
  light.setSourceRadius(sourceRadius);
  light.setFlicker(flicker);
  light.setCastsShadow(castsShadow);
  light.setEnabled(enabled);
}

void Editor::select(const Light& light, const Instance& instance) {
  light_ = light;
  instance_ = instance;
  endGesture();
}

void Editor::apply(const Light& light, const LightValues& values) {
  auto entry = std::ranges::find(edited_, light, &Edited::light);
  if (entry == edited_.end()) entry = edited_.insert(entry, {light, light.name(), LightValues::of(light)});
  values.applyTo(light);
  entry->values = values;
  if (light == light_ && !values.enabled) light_ = {};
}

void Editor::edit(const Light& light, const LightValues& values) {
  if (!std::exchange(inGesture_, true)) {
    undo_.emplace_back([this, light, before = LightValues::of(light)] { apply(light, before); });
  }
  apply(light, values);
}

void Editor::edit(const Material& material, const Surface& surface) {
  if (!std::exchange(inGesture_, true)) {
    undo_.emplace_back([material, before = material.surface()] { material.setSurface(before); });
  }
  material.setSurface(surface);
}

void Editor::addLight(const LightDesc& desc) {
  const Light light = scene_.addLight(desc);
  light.setName("Added light " +
                std::to_string(std::ranges::count_if(edited_, [](const Edited& entry) { return !entry.inFile; }) + 1));
  LightValues values = LightValues::of(light);
  edited_.push_back({light, light.name(), std::nullopt, values});
  values.enabled = false;
  undo_.emplace_back([this, light, values] { apply(light, values); });
  select(light);
}

void Editor::deleteSelectedLight() {
  if (!light_.valid()) return;
  LightValues values = LightValues::of(light_);
  values.enabled = false;
  endGesture();
  edit(Light(light_), values);
  endGesture();
}

bool Editor::undo() {
  if (undo_.empty()) return false;
  const std::function<void()> step = std::move(undo_.back());
  undo_.pop_back();
  endGesture();
  step();
  return true;
}

std::vector<Light> Editor::editedLights() const {
  std::vector<Light> lights;
  for (const Edited& entry : edited_) {
    if (entry.values.enabled && entry.values != entry.inFile) lights.push_back(entry.light);
  }
  return lights;
}

void Editor::carryOver() {
  undo_.clear();
  const std::vector<Light> lights = scene_.lights();
  for (Edited& entry : edited_) {
    if (entry.light.valid()) continue;
    const auto same = std::ranges::find_if(lights, [&](const Light& light) {
      return light.name() == entry.name && LightValues::of(light) == entry.inFile;
    });
    if (same == lights.end()) continue;
    if (light_ == entry.light) light_ = *same;
    entry.light = *same;
    entry.values.applyTo(*same);
  }
  std::erase_if(edited_, [](const Edited& entry) { return !entry.light.valid(); });
}

void Editor::forget() {
  for (const Edited& entry : std::exchange(edited_, {})) {
    if (entry.light.valid()) entry.light.remove();
  }
  undo_.clear();
}

}  // namespace sconce::cli
