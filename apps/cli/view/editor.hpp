#pragma once

#include <unordered_map>

#include "level_files.hpp"
#include "properties.hpp"

namespace sconce::cli {

/// An object or a material, by what outlasts a reload.
struct Named {
  std::size_t file = 0;
  std::string name;  ///< In the look.

  auto operator<=>(const Named&) const = default;
};

/// The looks of the level's files, their edits, and the selection. The scene shows nothing but what the looks say.
class Editor {
 public:
  explicit Editor(const LevelFiles& level) : level_(level) {}

  /// For another level.
  void forget();
  /// After a load. Gives the files their looks, with the unsaved edits.
  void takeLevel();
  /// Reads the looks, and keeps the unsaved edits. Returns what there is to say of a lights file that it has taken
  /// over.
  std::string readLooks();
  [[nodiscard]] bool looksChangedOnDisk() const;
  [[nodiscard]] bool unsaved() const;
  /// Returns the names of the files.
  std::string save();

  /// It changes with each edit.
  [[nodiscard]] int version() const { return version_; }
  [[nodiscard]] const std::vector<LevelFiles::File>& files() const { return level_.files(); }

  /// Those of the files in their order, and then the added ones.
  [[nodiscard]] std::vector<Named> objects() const;
  /// An empty handle if there is none.
  [[nodiscard]] Node nodeOf(const Named& object) const;
  /// Of the node, or the nearest above it that a look can name.
  [[nodiscard]] std::optional<Named> objectOf(Node node) const;
  [[nodiscard]] Json propertiesOf(const Named& object) const;
  /// `part` is "objects" or "materials".
  [[nodiscard]] Json entryOf(const char* part, const Named& named) const;

  /// The last is the one that the inspector shows.
  [[nodiscard]] const std::vector<Named>& selection() const { return selection_; }
  [[nodiscard]] bool isSelected(const Named& object) const;
  void select(std::vector<Named> objects);
  void toggleSelected(const Named& object);

  // Edits are one step of undo until `endGesture`, so that a drag is undone as a whole. One that the model refuses
  // throws, and changes nothing. A property that is set to null goes back to the level's value.

  void edit(const std::vector<std::pair<Named, Json>>& changes, const char* part = "objects");
  void editSelection(const Json& properties);
  void editSetting(const std::string& key, const Json& value);
  [[nodiscard]] bool hasSetting(const std::string& key) const;
  /// To the first file, as the stem and a number. Selects it.
  void add(const std::string& stem, const Json& properties, const Json& material = {});
  void duplicateSelection();
  void deleteSelection();
  void rename(const Named& object, const std::string& name);
  /// Drops its entry.
  void revert(const Named& named, const char* part = "objects");
  void endGesture() { inGesture_ = false; }
  [[nodiscard]] bool canUndo() const { return !undo_.empty(); }
  [[nodiscard]] bool canRedo() const { return !redo_.empty(); }
  /// False if there is no step.
  bool undo() { return step(undo_, redo_); }
  bool redo() { return step(redo_, undo_); }

 private:
  struct State {
    std::vector<Json> looks;
    std::vector<Named> selection;
  };
  struct Objects {
    std::vector<std::string> names;  // Of the file's own.
    std::unordered_map<std::string, Node> nodes, added;
    std::unordered_map<std::string, std::string> extras;  // As the file has them.
  };

  void change(const std::function<void(std::vector<Json>&)>& how);
  void show(const std::vector<Json>& looks);
  void findAdded(std::size_t file);
  bool step(std::vector<State>& from, std::vector<State>& to);
  [[nodiscard]] bool isTaken(const std::vector<Json>& looks, const Named& object) const;
  [[nodiscard]] Named newName(const std::vector<Json>& looks, std::size_t file, const std::string& stem) const;

  const LevelFiles& level_;
  std::vector<LookDocument> documents_;
  std::vector<Json> looks_;
  std::vector<Objects> objects_;
  std::vector<Named> selection_;
  std::vector<State> undo_, redo_;
  bool inGesture_ = false, lightsFileTaken_ = false;
  int version_ = 0;
};

}  // namespace sconce::cli
