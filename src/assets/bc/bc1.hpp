#pragma once

#include "assets/bc/block.hpp"

// The 8 bytes of colour in BC1, BC2 and BC3.

namespace sconce::bc {

/// What index 3 means when the first endpoint is not above the second: black or transparent in BC1's three-colour mode,
/// and still a colour in BC2 and BC3.
enum class LastIndex { kBlack, kTransparent, kColor };

Block decodeBc1(const std::uint8_t* bytes, LastIndex last);
/// Ignores alpha. The result reads alike in all three formats.
void encodeBc1(const Block& block, std::uint8_t* bytes);

}  // namespace sconce::bc
