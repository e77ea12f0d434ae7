#pragma once

#include "assets/bc/block.hpp"

// The 8 bytes of one channel: all of BC4, half of BC5, and the alpha of BC3.

namespace sconce::bc {

void decodeBc4(const std::uint8_t* bytes, int channel, Block& block);
/// The minimum and the maximum stay exact.
void encodeBc4(const Block& block, int channel, std::uint8_t* bytes);

}  // namespace sconce::bc
