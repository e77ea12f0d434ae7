#pragma once

#include <cstdint>
#include <vector>

#include <sconce/math.hpp>

namespace sconce {

/// How texels are stored. The BC formats are unsigned, in blocks of 4 x 4. Whether values are sRGB follows from the
/// slot that the texture is put in. A channel that a format lacks is 0, but alpha is 1.
enum class TextureFormat {
  kRgba8,
  kBc1,       ///< RGB; 8 bytes a block.
  kBc1Alpha,  ///< The same with holes.
  kBc2,       ///< RGBA; 16 bytes.
  kBc3,       ///< RGBA; 16 bytes.
  kBc4,       ///< R; 8 bytes.
  kBc5,       ///< RG; 16 bytes. A normal map's third component is worked out.
  kBc7,       ///< RGBA; 16 bytes.
};

/// A texture that may be compressed, and may bring its own mip levels.
struct TextureData {
  Size size = {};
  TextureFormat format = TextureFormat::kRgba8;
  /// The full size first, then each half as large, rounded down. Those that are left off the end are made. Each holds
  /// rows of texels or of blocks, from the top, with no padding.
  std::vector<std::vector<std::uint8_t>> levels = {};
  /// Lets a renderer compress kRgba8, as it does the images of files.
  bool compress = false;

  bool operator==(const TextureData&) const = default;
};

}  // namespace sconce
