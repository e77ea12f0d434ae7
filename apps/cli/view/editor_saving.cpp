// The part of the editor that outlasts a level: reloading, and the lights file.

#include <algorithm>
#include <set>
#include <utility>

#include "editor.hpp"
#include "vectors.hpp"

namespace sconce::cli {

void Editor::takeLevel() {
  undo_.clear();
  level_.clear();
  for (const Light& light : scene_.lights()) {
    if (!isEdited(light)) level_.push_back(LevelLight::of(light));
  }
  for (Edited& entry : edited_) {
    if (entry.added) continue;
    const LevelLight* same = findInLevel(entry.original.worldPosition(), [&](const LevelLight& other) {
      return other.name == entry.original.name && other.values == entry.original.values;
    });
    if (same == nullptr) continue;
    if (light_ == entry.original.light) light_ = same->light;
    entry.original = *same;
    entry.values.applyTo(same->light);
  }
  std::erase_if(edited_, [](const Edited& entry) { return !entry.original.light.valid(); });
}

const LevelLight* Editor::findInLevel(Vec3 near, const std::function<bool(const LevelLight&)>& fits) const {
  const auto away = [&](const LevelLight& light) { return glm::distance(toGlm(light.worldPosition()), toGlm(near)); };
  const LevelLight* nearest = nullptr;
  for (const LevelLight& light : level_) {
    if (fits(light) && !isEdited(light.light) && (nearest == nullptr || away(light) < away(*nearest))) nearest = &light;
  }
  return nearest;
}

std::ptrdiff_t Editor::countInLevel(const std::string& name) const {
  return std::ranges::count(level_, name, &LevelLight::name);
}

std::vector<std::string> Editor::restore(std::span<const SavedLight> saved) {
  const std::string selectedName = light_.valid() ? light_.name() : "";
  dropSavedEdits();
  setAside_.assign(saved.begin(), saved.end());
  // A light that was never saved is not the one that the file or the level has under its name.
  for (Edited& entry : edited_) {
    std::string& name = entry.original.name;
    const auto hasName = [&](const SavedLight& light) { return light.desc.name == name; };
    if (!entry.added || entry.saved || !(countInLevel(name) > 0 || std::ranges::any_of(saved, hasName))) continue;
    name = newLightName();
    entry.original.light.setName(name);
  }

  setAside_.clear();
  const std::vector<Edited> unsaved = edited_;
  std::vector<std::string> names;
  for (const SavedLight& light : saved) {
    if (std::ranges::any_of(unsaved, [&](const Edited& entry) { return supersedes(entry, light); })) continue;
    if (restore(light)) continue;
    setAside_.push_back(light);
    names.push_back(light.desc.name);
  }
  for (const Edited& entry : edited_) {
    if (!light_.valid() && !selectedName.empty() && entry.original.name == selectedName) light_ = entry.original.light;
  }
  return names;
}

void Editor::dropSavedEdits() {
  for (const Edited& entry : std::exchange(edited_, {})) {
    const bool imported = entry.added && entry.saved && countInLevel(entry.original.name) > 0;
    const bool unsaved =
        entry.saved ? entry.values != *entry.saved : entry.added || entry.values != entry.original.values;
    if (unsaved && !imported) {
      edited_.push_back(entry);
    } else if (entry.added) {
      entry.original.light.remove();
    } else {
      entry.original.values.applyTo(entry.original.light);
    }
  }
}

bool Editor::restore(const SavedLight& saved) {
  if (saved.added && countInLevel(saved.desc.name) > 0) return false;
  const LevelLight* original = findInLevel(saved.desc.transform.position, [&](const LevelLight& light) {
    return light.name == saved.desc.name && light.type == saved.desc.type &&
           (!saved.replaces || light.matches(*saved.replaces));
  });
  if (original == nullptr && saved.replaces) return false;
  Edited entry{original != nullptr ? *original : LevelLight::of(scene_.addLight(saved.desc)), original == nullptr};
  entry.saved = entry.values = entry.original.fromWorld(saved);
  entry.values.applyTo(entry.original.light);
  edited_.push_back(entry);
  return true;
}

bool Editor::supersedes(const Edited& entry, const SavedLight& light) const {
  if (light.desc.name != entry.original.name) return false;
  if (light.replaces) return !entry.added && entry.original.matches(*light.replaces);
  if (entry.added || light.added) return entry.added;
  return countInLevel(light.desc.name) == 1 || entry.original.fromWorld(light) == entry.saved;
}

bool Editor::Edited::worthSaving() const { return values.enabled && (added || values != original.values); }

void Editor::save(LightFile& file) {
  std::vector<SavedLight> lights;
  std::set<std::string> names;
  for (const Edited& entry : edited_) {
    if (!entry.worthSaving()) continue;
    SavedLight& light = lights.emplace_back(entry.original.toWorld(entry.values));
    light.added = entry.added;
    if (!entry.added) light.replaces = entry.original.signature();
    if (countInLevel(light.desc.name) == 1) names.insert(light.desc.name);
  }
  // A new edit of a light takes the place of one that the level has outdated.
  std::vector<SavedLight> kept = setAside_;
  std::erase_if(kept, [&](const SavedLight& light) { return names.contains(light.desc.name); });
  lights.insert(lights.end(), kept.begin(), kept.end());
  file.write(lights);
  setAside_ = kept;
  for (Edited& entry : edited_) entry.saved = entry.worthSaving() ? std::optional(entry.values) : std::nullopt;
}

void Editor::forget() {
  for (const Edited& entry : std::exchange(edited_, {})) {
    if (entry.added) entry.original.light.remove();
  }
  setAside_.clear();
  undo_.clear();
}

}  // namespace sconce::cli
