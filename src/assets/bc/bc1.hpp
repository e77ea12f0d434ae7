#pragma once

#include "assets/bc/block.hpp"

// The 8 bytes of colour in BC1, BC2 and BC3.

namespace sconce::bc {

/// What the last code means when the ends are in rising order.
enum class LastCode { kBlack, kHole, kColor };

Block decodeBc1(const std::uint8_t* bytes, LastCode last);
/// Ignores alpha. The result reads alike in all three formats.
void encodeBc1(const Block& block, std::uint8_t* bytes);

}  // namespace sconce::bc
