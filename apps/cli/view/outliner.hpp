#pragma once

#include <set>

#include "editor.hpp"

namespace sconce::cli {

/// The list of the level's objects, and which lights are muted or solo. Neither is saved.
class Outliner {
 public:
  void show(Editor& editor);

  /// For the selected lights.
  void toggleMuted(const Editor& editor) { toggle(muted_, editor.selection(), editor); }
  void toggleSolo(const Editor& editor) { toggle(solo_, editor.selection(), editor); }
  [[nodiscard]] bool silencesAny() const { return !muted_.empty() || !solo_.empty(); }
  void letAllShine();
  /// Call it in every frame.
  void applyTo(const Scene& scene, const Editor& editor);

 private:
  struct Row {
    Named object;
    std::string label;
    ObjectKind kind = ObjectKind::kEmpty;
  };

  void list(const Editor& editor);
  void showRow(std::size_t index, Editor& editor);
  void toggle(std::set<Named>& set, const std::vector<Named>& objects, const Editor& editor);

  std::array<char, 128> search_{};
  std::vector<Row> rows_;
  std::size_t anchor_ = 0;  // Where a range starts.
  std::set<Named> muted_, solo_;
  int listed_ = -1, applied_ = -1;  // The editor's versions.
  bool silencing_ = false;
};

}  // namespace sconce::cli
