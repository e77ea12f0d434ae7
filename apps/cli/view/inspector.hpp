#pragma once

#include "editor.hpp"
#include "light_shares.hpp"

namespace sconce::cli {

/// The fields of the selection.
class Inspector {
 public:
  /// Says where a surface was clicked, which chooses among its materials, and whose lights are listed.
  void probe(const std::optional<RayHit>& hit);
  /// Puts the cursor in the name.
  void startRenaming() { renaming_ = true; }
  void show(const Scene& scene, Editor& editor);

 private:
  void showName(Editor& editor, const Named& object);
  void showShares(const Scene& scene, Editor& editor);

  std::optional<RayHit> hit_;
  std::vector<LightShare> shares_;
  int sharesVersion_ = -1;
  bool renaming_ = false;
};

}  // namespace sconce::cli
