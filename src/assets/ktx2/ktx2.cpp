#include "assets/ktx2/ktx2.hpp"

#include <zlib.h>

#include <algorithm>
#include <optional>

#include "assets/bc/levels.hpp"
#include "assets/codecs/zstandard.hpp"
#include "assets/ktx2/arrangement.hpp"
#include "assets/ktx2/etc1s.hpp"
#include "assets/ktx2/fields.hpp"
#include "assets/ktx2/uastc.hpp"
#include "assets/limits.hpp"
#include "assets/text.hpp"

namespace sconce::ktx2 {
namespace {

// Where the header's fields are.
constexpr std::size_t kFormatAt = 12, kWidthAt = 20, kHeightAt = 24, kDepthAt = 28, kLayersAt = 32, kFacesAt = 36;
constexpr std::size_t kLevelCountAt = 40, kSchemeAt = 44, kDescriptorAt = 48, kKeyValueDataAt = 56;
constexpr std::size_t kGlobalDataAt = 64, kLevelIndexAt = 80, kLevelIndexBytes = 24;

enum class Scheme : std::uint32_t { kNone, kBasisLz, kZstandard, kZlib };

/// A Vulkan format that a file may have, as UNORM and as SRGB.
struct PlainFormat {
  std::uint32_t linear, srgb;
  TextureFormat format;
  std::string_view channels = {};  // Of a byte each, if it has no blocks.
};

constexpr std::array<PlainFormat, 13> kPlainFormats{{
    {9, 15, TextureFormat::kRgba8, "r"},
    {16, 22, TextureFormat::kRgba8, "rg"},
    {23, 29, TextureFormat::kRgba8, "rgb"},
    {30, 36, TextureFormat::kRgba8, "bgr"},
    {37, 43, TextureFormat::kRgba8, "rgba"},
    {44, 50, TextureFormat::kRgba8, "bgra"},
    {131, 132, TextureFormat::kBc1},
    {133, 134, TextureFormat::kBc1Alpha},
    {135, 136, TextureFormat::kBc2},
    {137, 138, TextureFormat::kBc3},
    {139, 139, TextureFormat::kBc4},
    {141, 141, TextureFormat::kBc5},
    {145, 146, TextureFormat::kBc7},
}};

[[noreturn]] void failAsUnsupported(const std::string& what) {
  throw Error(ErrorCode::kBadFile, "it is a KTX2 texture " + what + ", which is not supported");
}

/// The bytes that a header's offset and length, at `field`, point to.
template <class Number>
ByteSpan rangeAt(ByteSpan file, std::size_t field) {
  return partOf(file, numberAt<Number>(file, field), numberAt<Number>(file, field + sizeof(Number)));
}

ByteSpan storedLevel(ByteSpan file, std::size_t level) {
  return rangeAt<std::uint64_t>(file, kLevelIndexAt + kLevelIndexBytes * level);
}

/// Undoes the supercompression of a level that must have `length` bytes.
Bytes inflatedLevel(ByteSpan file, std::size_t level, std::size_t length) {
  const auto scheme = numberAt<Scheme>(file, kSchemeAt);
  const ByteSpan stored = storedLevel(file, level);
  if (scheme != Scheme::kNone && scheme != Scheme::kZstandard && scheme != Scheme::kZlib)
    failAsUnsupported("with supercompression scheme " + std::to_string(numberAt(file, kSchemeAt)));
  // Zstandard packs a block of 128 KiB into 4 bytes at best, and zlib does worse.
  constexpr std::size_t kMaxRatio = 32768;
  const bool fits = scheme == Scheme::kNone ? stored.size() == length : length / kMaxRatio <= stored.size();
  if (!fits) failAsDamaged("level " + std::to_string(level) + " has the wrong length");
  if (scheme == Scheme::kNone) return {stored.begin(), stored.end()};

  Bytes bytes(length);
  uLongf written = length;
  const bool whole =
      scheme == Scheme::kZstandard
          ? inflateZstandard(stored, bytes)
          : uncompress(bytes.data(), &written, stored.data(), stored.size()) == Z_OK && written == length;
  if (!whole) failAsDamaged("level " + std::to_string(level) + " cannot be decompressed");
  return bytes;
}

Bytes plainLevel(ByteSpan file, std::size_t level, Size size, const PlainFormat& plain) {
  if (plain.channels.empty() || plain.channels == "rgba")
    return inflatedLevel(file, level, bc::levelBytes(plain.format, size));
  const std::size_t count = std::size_t(size.width) * size.height, stride = plain.channels.size();
  const Bytes packed = inflatedLevel(file, level, count * stride);
  Bytes rgba(4 * count);
  for (std::size_t channel = 0; channel < 4; ++channel) {
    const std::size_t from = plain.channels.find("rgba"[channel]);
    const std::uint8_t missing = channel == 3 ? 255 : 0;
    for (std::size_t i = 0; i < count; ++i) rgba[4 * i + channel] = from < stride ? packed[stride * i + from] : missing;
  }
  return rgba;
}

Bytes uastcLevel(ByteSpan file, std::size_t level, Size size) {
  const Size blocks = bc::blocksOf(size);
  const Bytes bytes = inflatedLevel(file, level, kUastcBlockBytes * blocks.width * blocks.height);
  Bytes rgba(bc::levelBytes(TextureFormat::kRgba8, size));
  bc::forEachRow(blocks.height, 16 * blocks.width, [&](int row) {
    const std::uint8_t* from = &bytes[kUastcBlockBytes * blocks.width * row];
    for (int column = 0; column < blocks.width; ++column)
      bc::placeBlock(decodeUastc(from + kUastcBlockBytes * column), column, row, size, rgba);
  });
  return rgba;
}

/// What the data format descriptor says of a Basis Universal texture.
struct BasisKind {
  bool etc1s = false;
  bool greenInAlpha = false;  // It has two channels, of which the first is stored as grey.
};

BasisKind basisKindOf(ByteSpan file) {
  constexpr std::size_t kModelAt = 12, kFirstChannelAt = 31, kSecondChannelAt = 47;
  constexpr int kEtc1s = 163, kUastc = 166, kEtc1sGreen = 4, kUastcRedAndGreen = 5;
  const ByteSpan descriptor = rangeAt<std::uint32_t>(file, kDescriptorAt);
  const auto channelAt = [&](std::size_t at) { return at < descriptor.size() ? descriptor[at] & 15 : 0; };
  const int model = numberAt<std::uint8_t>(descriptor, kModelAt);
  if (model == kUastc) return {false, channelAt(kFirstChannelAt) == kUastcRedAndGreen};
  if (model != kEtc1s) failAsUnsupported("of colour model " + std::to_string(model));
  if (numberAt<Scheme>(file, kSchemeAt) != Scheme::kBasisLz) failAsDamaged("it is ETC1S without BasisLZ");
  return {true, channelAt(kSecondChannelAt) == kEtc1sGreen};
}

void decodeBasis(ByteSpan file, BasisKind kind, TextureData& data) {
  std::optional<Etc1sDecoder> etc1s;
  if (kind.etc1s) etc1s.emplace(rangeAt<std::uint64_t>(file, kGlobalDataAt), data.levels.size());
  for (std::size_t level = 0; level < data.levels.size(); ++level) {
    const Size size = bc::levelSize(data.size, level);
    data.levels[level] =
        etc1s ? etc1s->decodeLevel(level, size, storedLevel(file, level)) : uastcLevel(file, level, size);
  }
}

void decodePlain(ByteSpan file, std::uint32_t format, TextureData& data) {
  const auto plain = std::ranges::find_if(
      kPlainFormats, [&](const PlainFormat& each) { return each.linear == format || each.srgb == format; });
  if (plain == kPlainFormats.end()) failAsUnsupported("of VkFormat " + std::to_string(format));
  data.format = plain->format;
  for (std::size_t level = 0; level < data.levels.size(); ++level)
    data.levels[level] = plainLevel(file, level, bc::levelSize(data.size, level), *plain);
}

}  // namespace

bool isKtx2(ByteSpan file) { return asText(file).starts_with("\xABKTX 20\xBB\r\n\x1A\n"); }

Size sizeOf(ByteSpan file) {
  if (!isKtx2(file)) failAsDamaged("it does not start as one");
  const std::uint32_t width = numberAt(file, kWidthAt), height = std::max(numberAt(file, kHeightAt), 1U);
  if (width == 0) failAsDamaged("it has no texels");
  limits::check(std::max(width, height), limits::kImageSide, "the image's side");
  return {static_cast<int>(width), static_cast<int>(height)};
}

TextureData decode(ByteSpan file) {
  TextureData data{sizeOf(file)};
  if (numberAt(file, kDepthAt) > 1 || numberAt(file, kLayersAt) > 1 || numberAt(file, kFacesAt) > 1)
    failAsUnsupported("that is a cube, an array or a volume");
  const std::size_t levelCount = std::max(numberAt(file, kLevelCountAt), 1U);
  if (levelCount > bc::fullLevelCount(data.size)) failAsDamaged("it has more levels than its size allows");
  data.levels.resize(levelCount);

  Arrangement implied;
  if (const std::uint32_t format = numberAt(file, kFormatAt); format != 0) {
    decodePlain(file, format, data);
  } else {
    const BasisKind kind = basisKindOf(file);
    decodeBasis(file, kind, data);
    if (kind.greenInAlpha) implied.swizzle = "ra01";
  }
  rearrange(readArrangement(rangeAt<std::uint32_t>(file, kKeyValueDataAt), implied), data);
  return data;
}

}  // namespace sconce::ktx2
