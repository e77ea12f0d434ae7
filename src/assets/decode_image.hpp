#pragma once

#include <sconce/image.hpp>

#include "assets/file_io.hpp"

// PNG, JPEG and WebP, told apart by their content. Colour profiles and gamma tags are ignored, as glTF asks.
// Both functions throw Error(kBadFile) with the cause alone: the caller knows the image's name.

namespace sconce {

/// Reads the header alone.
Size encodedImageSize(ByteSpan bytes);

Image decodeImage(ByteSpan bytes);

}  // namespace sconce
