#pragma once

#include <sconce/debug_drawer.hpp>

#include "editor.hpp"

namespace sconce::cli {

/// Selects the light whose mark is at that pixel, else the instance there, else nothing. `scale` is the display's.
void selectAt(Vec2 pixel, Size picture, float scale, const Scene& scene, const Camera& camera, Editor& editor);

/// A dot for each light near the camera, where it can be clicked.
void markLights(const Scene& scene, const Camera& camera, float scale, const DebugDrawer& drawer);

void markSelection(const Editor& editor, float scale, const DebugDrawer& drawer);

/// What "frame the selection" shows.
std::optional<Box> selectionBounds(const Editor& editor);

}  // namespace sconce::cli
