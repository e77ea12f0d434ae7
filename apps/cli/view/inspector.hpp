#pragma once

#include "editor.hpp"

namespace sconce::cli {

/// The fields of the selected light, or of the selected instance's material.
void showInspector(Editor& editor);

/// Every light by name, for those that cannot be clicked.
void showLightList(const Scene& scene, Editor& editor);

}  // namespace sconce::cli
