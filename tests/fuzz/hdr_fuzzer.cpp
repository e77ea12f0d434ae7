// Reads the input as an environment: a Radiance or OpenEXR file.

#include <algorithm>
#include <cmath>

#include "assets/decode_hdr.hpp"
#include "fuzzing.hpp"

void sconce::fuzzing::exercise(std::span<const std::uint8_t> input) {
  const HdrImage image = decodeHdr(input);
  require(!image.rgb.empty() && image.rgb.size() == std::size_t{3} * image.size.width * image.size.height,
          "the pixels do not match the size");
  require(std::ranges::all_of(image.rgb, [](float value) { return value >= 0 && std::isfinite(value); }),
          "a value is negative or not finite");
}
