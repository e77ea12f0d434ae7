#pragma once

#include <sconce/image.hpp>

#include "game/vectors.hpp"

namespace demo {

struct Grain {
  Image color, normal;
};
/// Tiling textures of pitted stone.
Grain makeGrain();

/// A rose window: white panes in black tracery. It is both the window's glow and the pattern of its beam.
Image makeRose();
/// White, with the alpha of a blast mark.
Image makeSoot();
/// The specks that glow in the middle of that.
Image makeEmbers();

}  // namespace demo
