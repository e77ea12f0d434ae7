#pragma once

#include <sconce/math.hpp>

#include "assets/file_io.hpp"

namespace sconce {

/// Returns the image's size, and decodes it as RGBA too unless `pixels` is empty. Throws Error(kBadFile).
Size readWebp(ByteSpan bytes, std::span<std::uint8_t> pixels);

}  // namespace sconce
