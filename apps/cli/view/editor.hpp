#pragma once

#include <functional>

#include <sconce/scene.hpp>

#include "level_light.hpp"

namespace sconce::cli {

/// The selection, the edits, and the way back from them.
class Editor {
 public:
  explicit Editor(Scene& scene) : scene_(scene) {}

  /// At most one of the two is valid.
  [[nodiscard]] const Light& light() const { return light_; }
  [[nodiscard]] const Instance& instance() const { return instance_; }
  void select(const Light& light, const Instance& instance = {});

  /// Edits are one step of undo until `endGesture`, so that a drag is undone as a whole.
  void edit(const Light& light, const LightValues& values);
  void edit(const Material& material, const Surface& surface);
  void endGesture() { inGesture_ = false; }
  /// Selects it too.
  void addLight(const LightDesc& desc);
  void deleteSelectedLight();
  /// False if there is nothing to undo.
  bool undo();

  /// For another level.
  void forget();
  /// After a load, and before any clip plays. Repeats each edit on the light that has the same name and that the level
  /// has left as it was.
  void takeLevel();
  /// After `takeLevel`. The file's lights take the place of all edits but unsaved ones. Returns the names of those that
  /// the level has outdated, which are set aside: not shown, but saved again.
  std::vector<std::string> restore(std::span<const SavedLight> saved);
  /// Writes the lights that shine and differ from the level, or that the level lacks.
  void save(LightFile& file);

 private:
  struct Edited {
    LevelLight original;
    bool added = false;
    LightValues values;
    std::optional<LightValues> saved;  // As the lights file has it.

    [[nodiscard]] bool worthSaving() const;
  };

  void apply(const Light& light, const LightValues& values);
  [[nodiscard]] bool isEdited(const Light& light) const;
  [[nodiscard]] std::string newLightName() const;

  /// The nearest that fits and has no edit, or null.
  const LevelLight* findInLevel(Vec3 near, const std::function<bool(const LevelLight&)>& fits) const;
  [[nodiscard]] std::ptrdiff_t countInLevel(const std::string& name) const;
  /// Whether the entry is a later state of that light.
  [[nodiscard]] bool supersedes(const Edited& entry, const SavedLight& light) const;
  void dropSavedEdits();
  /// False if the level has outdated it.
  bool restore(const SavedLight& saved);

  Scene& scene_;
  Light light_;
  Instance instance_;
  std::vector<LevelLight> level_;
  std::vector<Edited> edited_;
  std::vector<SavedLight> setAside_;
  std::vector<std::function<void()>> undo_;
  bool inGesture_ = false;
};

}  // namespace sconce::cli
