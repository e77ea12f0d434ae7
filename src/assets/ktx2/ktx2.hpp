#pragma once

#include <sconce/texture_data.hpp>

#include "assets/file_io.hpp"

// Khronos's KTX 2.0 files that hold one 2D texture. Both functions throw Error(kBadFile) with the cause alone.

namespace sconce::ktx2 {

bool isKtx2(ByteSpan file);

/// Reads the header alone.
Size sizeOf(ByteSpan file);

/// The file's levels. BC formats stay as they are, and all others become RGBA.
TextureData decode(ByteSpan file);

}  // namespace sconce::ktx2
