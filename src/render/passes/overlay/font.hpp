#pragma once

#include <memory>

#include <sconce/image.hpp>

#include "render/passes/overlay/overlay_types.h"

// A monospaced font of straight strokes. Lengths are in units of the glyphs' grid, with y pointing down.

namespace sconce::render {

inline constexpr vec2 kGlyphAdvance{6, 12};
/// Where a glyph's cell of the image lies, from the top left corner of its place in a line.
inline constexpr vec2 kGlyphCellOffset{-1, -0.5F}, kGlyphCellSize{8, 13};

/// Red is the distance to the nearest stroke, over kFontReach.
const std::shared_ptr<const Image>& fontImage();

/// The corners of a character's cell in that image, from 0 to 1.
std::array<vec2, 2> glyphCell(char character);

}  // namespace sconce::render
