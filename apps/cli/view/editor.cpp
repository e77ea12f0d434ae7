#include "editor.hpp"

#include <algorithm>
#include <utility>

namespace sconce::cli {

std::vector<Named> Editor::objects() const {
  std::vector<Named> all;
  for (std::size_t file = 0; file < objects_.size(); ++file) {
    for (const std::string& name : objects_[file].names) all.push_back({file, name});
    const std::ptrdiff_t own = std::ssize(all);
    for (const auto& [name, node] : objects_[file].added) all.push_back({file, name});
    std::sort(all.begin() + own, all.end());
  }
  return all;
}

Node Editor::nodeOf(const Named& object) const {
  for (const auto* nodes : {&objects_[object.file].nodes, &objects_[object.file].added}) {
    if (const auto found = nodes->find(object.name); found != nodes->end()) return found->second;
  }
  return {};
}

std::optional<Named> Editor::objectOf(Node node) const {
  while (node.valid() && node.lookName().empty()) node = node.parent();
  for (std::size_t file = 0; node.valid() && file < files().size(); ++file) {
    if (files()[file].placement == node.placement()) return Named{file, node.lookName()};
  }
  return std::nullopt;
}

Json Editor::propertiesOf(const Named& object) const {
  return cli::propertiesOf(nodeOf(object), files()[object.file].unit);
}

Json Editor::entryOf(const char* part, const Named& named) const {
  const Json& look = looks_[named.file];
  return look.contains(part) ? look[part].value(named.name, Json::object()) : Json::object();
}

bool Editor::isSelected(const Named& object) const { return std::ranges::count(selection_, object) > 0; }

void Editor::select(std::vector<Named> objects) {
  selection_ = std::move(objects);
  endGesture();
}

void Editor::toggleSelected(const Named& object) {
  if (std::erase(selection_, object) == 0) selection_.push_back(object);
  endGesture();
}

void Editor::change(const std::function<void(std::vector<Json>&)>& how) {
  State before{looks_, selection_};
  std::vector<Json> looks = looks_;
  how(looks);
  std::ranges::for_each(looks, prune);
  if (looks == looks_) return;
  show(looks);
  if (!std::exchange(inGesture_, true)) undo_.push_back(std::move(before));
  redo_.clear();
}

bool Editor::step(std::vector<State>& from, std::vector<State>& to) {
  if (from.empty()) return false;
  endGesture();
  to.push_back({looks_, selection_});
  const State state = std::move(from.back());
  from.pop_back();
  selection_ = state.selection;
  show(state.looks);
  return true;
}

void Editor::edit(const std::vector<std::pair<Named, Json>>& changes, const char* part) {
  change([&](std::vector<Json>& looks) {
    for (const auto& [named, properties] : changes) {
      const auto extras = objects_[named.file].extras.find(named.name);
      Json& entry = looks[named.file][part][named.name];
      for (const auto& property : properties.items()) {
        // False takes a mark of the level away, and says nothing where the level has none.
        const std::string& key = property.key();
        const bool marked = extras != objects_[named.file].extras.end() &&
                            (marksIn(extras->second).contains(key) || key == "no_shadow");
        entry[key] = property.value() == false && !marked ? Json() : property.value();
      }
    }
  });
}

void Editor::editSelection(const Json& properties) {
  std::vector<std::pair<Named, Json>> changes;
  for (const Named& object : selection_) {
    if (kindOf(nodeOf(object)) == kindOf(nodeOf(selection_.back()))) changes.emplace_back(object, properties);
  }
  edit(changes);
}

void Editor::editSetting(const std::string& key, const Json& value) {
  change([&](std::vector<Json>& looks) {
    for (Json& look : looks) look["settings"][key] = nullptr;
    looks.front()["settings"][key] = value;
  });
}

bool Editor::hasSetting(const std::string& key) const {
  return std::ranges::any_of(
      looks_, [&](const Json& look) { return look.contains("settings") && look["settings"].contains(key); });
}

bool Editor::isTaken(const std::vector<Json>& looks, const Named& object) const {
  const auto has = [&](const char* part) {
    return looks[object.file].contains(part) && looks[object.file][part].contains(object.name);
  };
  return objects_[object.file].nodes.contains(object.name) || has("objects") || has("materials");
}

Named Editor::newName(const std::vector<Json>& looks, std::size_t file, const std::string& stem) const {
  for (int number = 1;; ++number) {
    if (Named object{file, stem + " " + std::to_string(number)}; !isTaken(looks, object)) return object;
  }
}

void Editor::add(const std::string& stem, const Json& properties, const Json& material) {
  const Named object = newName(looks_, 0, stem);
  endGesture();
  change([&](std::vector<Json>& looks) {
    Json& entry = looks.front()["objects"][object.name] = properties;
    entry["added"] = true;
    if (material.is_null()) return;
    (looks.front()["materials"][object.name] = material)["added"] = true;
    entry["decal"] = object.name;
  });
  select({object});
}

void Editor::duplicateSelection() {
  std::vector<Named> copies;
  endGesture();
  change([&](std::vector<Json>& looks) {
    for (const Named& object : selection_) {
      const Node node = nodeOf(object);
      if (kindOf(node) > ObjectKind::kRoom) continue;
      Json entry = propertiesOf(object);
      // The copy has no parent, and flickers in its own way.
      const Mat4 world = node.worldMatrix();
      const LevelFiles::File& file = files()[object.file];
      const glm::mat4 m = toGlm(world);
      entry.update(
          {{"added", true},
           {"position", positionUnder(file.toWorld, m[3])},
           {"rotation", aimUnder(file.toWorld, forwardOf(world), axisOf(world, 1))},
           {"scale", toJson(Vec3{glm::length(m[0]), glm::length(m[1]), glm::length(m[2])} * (1 / file.unit))}});
      if (isTicked(entry, "decal") && !node.instances().empty())
        entry["decal"] = node.instances().front().material().lookName();
      for (const char* key : {"flicker_seed", "start", "enemies", "solid"}) entry.erase(key);
      if (!isTicked(entry, "no_shadow")) entry.erase("no_shadow");
      const std::string name = node.name().empty() ? object.name : node.name();
      copies.push_back(newName(looks, object.file, name.substr(0, name.find_last_not_of("0123456789 ") + 1)));
      looks[object.file]["objects"][copies.back().name] = entry;
    }
  });
  if (copies.empty())
    throw Error(ErrorCode::kInvalidArgument, "select lights, fog, particles, decals or rooms to duplicate");
  select(copies);
}

void Editor::deleteSelection() {
  endGesture();
  change([&](std::vector<Json>& looks) {
    for (const auto& [file, name] : selection_) {
      Json& entry = looks[file]["objects"][name];
      if (objects_[file].nodes.contains(name)) {
        entry["deleted"] = true;
      } else {
        entry = nullptr;
      }
    }
  });
  select({});
}

void Editor::rename(const Named& object, const std::string& name) {
  if (name.empty()) return;
  const Named renamed{object.file, name};
  endGesture();
  // The level's own are found by the name that they have there.
  if (objects_[object.file].nodes.contains(object.name) || isTaken(looks_, renamed))
    return edit({{object, {{"name", name == object.name ? Json() : Json(name)}}}});
  change([&](std::vector<Json>& looks) {
    Json& entries = looks[object.file]["objects"];
    Json entry = std::exchange(entries[object.name], nullptr);
    entry.erase("name");
    entries[name] = entry;
  });
  select({renamed});
}

void Editor::revert(const Named& named, const char* part) {
  endGesture();
  change([&](std::vector<Json>& looks) { looks[named.file][part][named.name] = nullptr; });
}

}  // namespace sconce::cli
