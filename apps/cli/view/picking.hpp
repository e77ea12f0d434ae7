#pragma once

#include <sconce/debug_drawer.hpp>
#include <sconce/level.hpp>

#include "gizmo.hpp"

namespace sconce::cli {

/// The nearest that the camera draws.
std::optional<RayHit> surfaceAt(glm::vec2 point, const Screen& screen, const Scene& scene);
/// The node whose dot is there, or an empty handle. `scale` is the display's.
Node dotAt(glm::vec2 point, const Screen& screen, float scale, const Scene& scene);

/// A dot for each light, fog volume, emitter and decal in view and near the camera, where it can be clicked.
void markObjects(const Scene& scene, const Screen& screen, float scale, const DebugDrawer& drawer);
void markSelection(const Editor& editor, float scale, const DebugDrawer& drawer);
void markRoomsAndSolids(const LevelDesc& level, float scale, const DebugDrawer& drawer);

/// What "frame the selection" shows.
std::optional<Box> selectionBounds(const Editor& editor);

}  // namespace sconce::cli
