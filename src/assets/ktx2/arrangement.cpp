#include "assets/ktx2/arrangement.hpp"

#include <algorithm>
#include <array>

#include "assets/bc/levels.hpp"
#include "assets/ktx2/fields.hpp"
#include "assets/text.hpp"

namespace sconce::ktx2 {
namespace {

constexpr std::string_view kSwizzleSources = "rgba01";

Bytes rearranged(const Arrangement& arrangement, Size size, ByteSpan rgba) {
  std::array<std::size_t, 4> sources{};
  for (std::size_t i = 0; i < 4; ++i) sources[i] = kSwizzleSources.find(arrangement.swizzle[i]);
  const bool leftwards = arrangement.orientation.starts_with('l'),
             upwards = arrangement.orientation.substr(1, 1) == "u";
  const std::size_t width = size.width, height = size.height;
  Bytes result(rgba.size());
  std::array<std::uint8_t, kSwizzleSources.size()> values{0, 0, 0, 0, 0, 255};
  for (std::size_t y = 0; y < height; ++y) {
    for (std::size_t x = 0; x < width; ++x) {
      std::copy_n(&rgba[4 * ((upwards ? height - 1 - y : y) * width + (leftwards ? width - 1 - x : x))], 4,
                  values.begin());
      for (std::size_t i = 0; i < 4; ++i) result[4 * (y * width + x) + i] = values[sources[i]];
    }
  }
  return result;
}

}  // namespace

Arrangement readArrangement(ByteSpan keyValueData, Arrangement arrangement) {
  for (std::uint64_t offset = 0; offset < keyValueData.size();) {
    const std::uint64_t length = numberAt(keyValueData, offset);
    const std::string_view entry = asText(partOf(keyValueData, offset + 4, length));
    offset += 4 + (length + 3) / 4 * 4;
    const std::string_view key = entry.substr(0, entry.find('\0')),
                           rest = entry.substr(std::min(key.size() + 1, entry.size()));
    const std::string_view value = rest.substr(0, rest.find('\0'));
    if (key == "KTXswizzle") arrangement.swizzle = value;
    if (key == "KTXorientation" && !value.empty()) arrangement.orientation = value;
  }
  if (arrangement.swizzle.size() != 4 ||
      arrangement.swizzle.find_first_not_of(kSwizzleSources) != std::string_view::npos)
    failAsDamaged("its swizzle is " + inQuotes(arrangement.swizzle));
  return arrangement;
}

void rearrange(const Arrangement& arrangement, TextureData& data) {
  const std::string_view asStored = data.format == TextureFormat::kBc1   ? "rgb1"
                                    : data.format == TextureFormat::kBc4 ? "r001"
                                    : data.format == TextureFormat::kBc5 ? "rg01"
                                                                         : "rgba";
  const bool sameChannels = arrangement.swizzle == "rgba" || arrangement.swizzle == asStored;
  if (sameChannels && arrangement.orientation.find_first_of("lu") == std::string_view::npos) return;
  for (std::size_t level = 0; level < data.levels.size(); ++level) {
    const Size size = bc::levelSize(data.size, level);
    data.levels[level] = rearranged(arrangement, size, bc::decodeLevel(data.format, size, data.levels[level]));
  }
  data.format = TextureFormat::kRgba8;
}

}  // namespace sconce::ktx2
