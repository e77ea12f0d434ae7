#pragma once

#include "assets/bc/block.hpp"

namespace sconce::bc {

Block decodeBc7(const std::uint8_t* bytes);
/// Tries modes 6, 5 and 1: one subset, one with a separate channel, and two. An opaque block stays opaque.
void encodeBc7(const Block& block, std::uint8_t* bytes);

}  // namespace sconce::bc
