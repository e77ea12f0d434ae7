#include "assets/codecs/webp.hpp"

#include <webp/decode.h>

#include <sconce/error.hpp>

namespace sconce {

Size readWebp(ByteSpan bytes, std::span<std::uint8_t> pixels) {
  Size size;
  if (WebPGetInfo(bytes.data(), bytes.size(), &size.width, &size.height) == 0 ||
      (!pixels.empty() &&
       !WebPDecodeRGBAInto(bytes.data(), bytes.size(), pixels.data(), pixels.size(), 4 * size.width))) {
    throw Error(ErrorCode::kBadFile, "the WebP is damaged");
  }
  return size;
}

}  // namespace sconce
