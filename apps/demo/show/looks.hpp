#pragma once

#include "game/level_file.hpp"

// The renderer's settings, for each kind of level.

namespace demo {

/// Those that the dungeon was lit for.
Settings dungeonLook();

/// Those of the file and its look. A level with no fog gets haze in its rooms, for the door beams to show in, and one
/// with no light at all gets ambient light.
Settings completeLook(Scene& scene, const LevelFile& file);

}  // namespace demo
