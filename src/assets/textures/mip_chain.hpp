#pragma once

#include "assets/file_io.hpp"
#include "assets/textures/texture_meaning.hpp"

namespace sconce {

/// Adds RGBA levels down to one texel. Each texel stands for the exact area that it covers, so odd sizes lose no row.
///
/// - Colour is averaged in linear light, weighted by alpha. Transparent texels take the colour around them.
/// - Below its first level, a mask's alpha is coverage: the share that passes the cutoff.
/// - All levels of a normal map are packed as the renderer's kHandlePacksNormals says.
///
/// The levels that are given keep their colours and directions.
void completeMipChain(Size full, const TextureMeaning& meaning, std::vector<Bytes>& levels);

}  // namespace sconce
