#pragma once

#include <sconce/texture_data.hpp>

namespace sconce::bc {

/// Whether that format would visibly change RGBA levels, as it does palettes, pixel art and some gradients. It tries
/// a sample of the blocks.
bool losesVisibly(TextureFormat format, const TextureData& data);

}  // namespace sconce::bc
