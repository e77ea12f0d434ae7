#pragma once

#include "assets/bc/block.hpp"

namespace sconce::bc {

Block decodeBc7(const std::uint8_t* bytes);
/// Tries one line, a line with a channel apart, and two lines: modes 6, 5 and 1. An opaque block stays opaque.
void encodeBc7(const Block& block, std::uint8_t* bytes);

}  // namespace sconce::bc
