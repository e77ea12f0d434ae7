// The part of the editor that deals with models and files.

#include <algorithm>

#include "editor.hpp"
#include "lights_file.hpp"
#include "text.hpp"

namespace sconce::cli {

void Editor::forget() {
  documents_.clear();
  for (const LevelFiles::File& file : files()) documents_.emplace_back(file.path);
  looks_.assign(files().size(), Json::object());
  undo_.clear();
  redo_.clear();
  select({});
  lightsFileTaken_ = false;
}

void Editor::takeLevel() {
  objects_.assign(files().size(), {});
  for (std::size_t file = 0; file < files().size(); ++file) {
    for (const Node& node : files()[file].placement.nodes()) {
      const std::string name = node.lookName();
      if (name.empty()) continue;
      objects_[file].names.push_back(name);
      objects_[file].nodes[name] = node;
      if (std::string extras = node.extras(); !extras.empty()) objects_[file].extras[name] = std::move(extras);
    }
  }
  show(looks_);
}

void Editor::findAdded(std::size_t file) {
  Objects& objects = objects_[file];
  objects.added.clear();
  const std::vector<Node> nodes = files()[file].placement.nodes();
  for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) {
    const std::string name = node->lookName();
    if (name.empty() || objects.nodes.contains(name)) break;
    objects.added[name] = *node;
  }
}

void Editor::show(const std::vector<Json>& looks) {
  for (std::size_t file = 0; file < looks.size(); ++file) {
    const Model& model = files()[file].model;
    if (const std::string text = lookText(looks[file]); text != model.look()) model.setLook(text);
    looks_[file] = looks[file];
    findAdded(file);
  }
  std::erase_if(selection_, [&](const Named& object) { return !nodeOf(object).valid(); });
  ++version_;
}

std::string Editor::readLooks() {
  std::vector<Json> looks = looks_;
  std::string note;
  try {
    const std::filesystem::path lights = lightsFileOf(level_.paths());
    if (!lightsFileTaken_ && !documents_.front().exists() && readText(lights)) {
      for (const LevelFiles::File& file : files()) file.model.setLook("");
      const TakenLights taken = takeOverLights(lights, files());
      for (std::size_t file = 0; file < looks.size(); ++file) {
        Json look = taken.looks[file];
        look.merge_patch(looks[file]);
        looks[file] = look;
      }
      lightsFileTaken_ = true;
      note = "Took over " + lights.string() + "; Ctrl+S saves it as " + documents_.front().path().filename().string();
      if (!taken.outdated.empty())
        note += ". Not shown, as the level has its own version or has dropped them: " + numberedList(taken.outdated);
    }
    for (std::size_t file = 0; file < looks.size(); ++file) {
      const Json before = documents_[file].saved();
      looks[file] = documents_[file].read(files()[file].model, looks[file]);
      // A step back would take away what someone else has written.
      if (documents_[file].saved() == before) continue;
      undo_.clear();
      redo_.clear();
    }
  } catch (const Error&) {
    show(looks);
    throw;
  }
  show(looks);
  return note;
}

bool Editor::looksChangedOnDisk() const { return std::ranges::any_of(documents_, &LookDocument::changedOnDisk); }

bool Editor::unsaved() const { return !std::ranges::equal(looks_, documents_, {}, {}, &LookDocument::saved); }

std::string Editor::save() {
  std::string names;
  for (std::size_t file = 0; file < looks_.size(); ++file) {
    if (looks_[file] == documents_[file].saved()) continue;
    documents_[file].write(looks_[file]);
    names += (names.empty() ? "" : ", ") + documents_[file].path().string();
  }
  return names;
}

}  // namespace sconce::cli
