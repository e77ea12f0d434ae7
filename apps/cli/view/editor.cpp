#include "editor.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace sconce::cli {

void Editor::select(const Light& light, const Instance& instance) {
  light_ = light;
  instance_ = instance;
  endGesture();
}

void Editor::apply(const Light& light, const LightValues& values) {
  auto entry = std::ranges::find(edited_, light, [](const Edited& other) { return other.original.light; });
  if (entry == edited_.end()) {
    const auto found = std::ranges::find(level_, light, &LevelLight::light);
    const LevelLight original = found != level_.end() ? *found : LevelLight::of(light);
    entry = edited_.insert(entry, {.original = original, .values = original.values});
  }
  // Where a clip has put the light is no edit.
  const Transform transform = values.transform == light.transform() ? entry->values.transform : values.transform;
  values.applyTo(light);
  entry->values = values;
  entry->values.transform = transform;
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
  light.setName(newLightName());
  LightValues values = LightValues::of(light);
  edited_.push_back({.original = LevelLight::of(light), .added = true, .values = values});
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

bool Editor::isEdited(const Light& light) const {
  return std::ranges::any_of(edited_, [&](const Edited& entry) { return entry.original.light == light; });
}

std::string Editor::newLightName() const {
  std::set<std::string> taken;
  for (const LevelLight& light : level_) taken.insert(light.name);
  for (const Edited& entry : edited_) taken.insert(entry.original.name);
  for (const SavedLight& light : setAside_) taken.insert(light.desc.name);
  for (int number = 1;; ++number) {
    if (std::string name = "Added light " + std::to_string(number); !taken.contains(name)) return name;
  }
}

}  // namespace sconce::cli
