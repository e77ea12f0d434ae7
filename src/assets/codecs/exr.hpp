#pragma once

#include <sconce/image.hpp>

#include "assets/file_io.hpp"

namespace sconce {

// Both throw Error(kBadFile) with the cause alone.

HdrImage readExr(ByteSpan bytes);

/// In 32-bit floats: radiance in nits can pass what 16 bits hold.
Bytes encodeExr(const HdrImage& image);

}  // namespace sconce
