#include "assets/codecs/zstandard.hpp"

#include <zstd.h>

namespace sconce {

bool inflateZstandard(ByteSpan packed, std::span<std::uint8_t> bytes) {
  return ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size()) == bytes.size();
}

}  // namespace sconce
