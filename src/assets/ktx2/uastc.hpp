#pragma once

#include "assets/bc/block.hpp"

namespace sconce::ktx2 {

inline constexpr std::size_t kUastcBlockBytes = 16;

/// UASTC, as the Khronos Data Format Specification defines it. Throws Error(kBadFile) for a block that it forbids.
bc::Block decodeUastc(const std::uint8_t* bytes);

}  // namespace sconce::ktx2
