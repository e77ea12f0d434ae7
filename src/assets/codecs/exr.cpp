#include "assets/codecs/exr.hpp"

#include <tinyexr.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <map>
#include <memory>
#include <utility>

#include <sconce/error.hpp>

#include "assets/limits.hpp"
#include "assets/text.hpp"

namespace sconce {
namespace {

[[noreturn]] void refuseExr(const std::string& cause) { throw Error(ErrorCode::kBadFile, cause); }

void checkExr(int status, const char* message) {
  const std::unique_ptr<const char, decltype(&FreeEXRErrorMessage)> owner(message, FreeEXRErrorMessage);
  if (status == TINYEXR_SUCCESS) return;
  refuseExr("the EXR cannot be decoded" + (message != nullptr ? ": " + inQuotes(message) : ""));
}

// tinyexr trusts a file's structure: where that is damaged it asserts, divides by zero or reads out of bounds. So the
// header and the table of chunks are checked here first, as "OpenEXR File Layout" defines them.

class ExrCursor {
 public:
  explicit ExrCursor(std::string_view bytes) : rest_(bytes) {}
  ExrCursor(ByteSpan file, std::uint64_t offset) : rest_(asText(file)) { take(offset); }

  std::string_view take(std::uint64_t count) {
    if (count > rest_.size()) refuseExr("the EXR is cut off");
    return std::exchange(rest_, rest_.substr(count)).substr(0, count);
  }
  std::string_view name() {
    const std::string_view ended = take(std::min(rest_.find('\0'), rest_.size()) + 1);
    return ended.substr(0, ended.size() - 1);
  }
  template <class Number>
  Number number() {
    Number value{};
    std::memcpy(&value, take(sizeof(value)).data(), sizeof(value));
    return value;
  }

 private:
  std::string_view rest_;
};

constexpr std::uint64_t kExrVersionBytes = 8;

void checkAttributes(ByteSpan file, bool tiled) {
  constexpr std::size_t kMaxAttributes = 1000;
  static const std::map<std::string_view, std::size_t> kFixedSizes{
      {"chunkCount", 4},         {"compression", 1},       {"dataWindow", 16},
      {"displayWindow", 16},     {"lineOrder", 1},         {"pixelAspectRatio", 4},
      {"screenWindowCenter", 8}, {"screenWindowWidth", 4}, {"tiles", 9}};
  std::map<std::string_view, std::string_view> values;
  ExrCursor cursor(file, kExrVersionBytes);
  for (std::string_view name = cursor.name(); !name.empty(); name = cursor.name()) {
    cursor.name();  // Of its type.
    const std::string_view value = cursor.take(cursor.number<std::uint32_t>());
    const auto size = kFixedSizes.find(name);
    if (!values.emplace(name, value).second || (size != kFixedSizes.end() && size->second != value.size()))
      refuseExr("the EXR's attribute " + inQuotes(name) + " is damaged");
    limits::check(values.size(), kMaxAttributes, "the number of the EXR's attributes");
  }
  const std::string_view type = tiled ? "tiledimage" : "scanlineimage";
  if ((tiled && !values.contains("tiles")) || values.try_emplace("type", type).first->second != type)
    refuseExr("the EXR's header does not agree with itself on tiles");
}

/// Of a chunk: a tile, or some whole rows.
Size chunkSizeOf(const EXRHeader& header, Size image) {
  if (header.tiled != 0) {
    if (std::min(header.tile_size_x, header.tile_size_y) < 1) refuseExr("the EXR's tiles have no pixels");
    limits::check(std::max(header.tile_size_x, header.tile_size_y), limits::kImageSide, "the side of the EXR's tiles");
    return {header.tile_size_x, header.tile_size_y};
  }
  const int compression = header.compression_type;
  return {image.width, compression == TINYEXR_COMPRESSIONTYPE_PIZ   ? 32
                       : compression == TINYEXR_COMPRESSIONTYPE_ZIP ? 16
                                                                    : 1};
}

/// A range of a bitmap, and then Huffman codes with their length and their header.
void checkPizChunk(ExrCursor chunk) {
  constexpr std::size_t kHuffmanHeaderBytes = 20;
  const auto [first, last] = chunk.number<std::array<std::uint16_t, 2>>();
  if (first <= last) chunk.take(last - first + 1);
  ExrCursor(chunk.take(chunk.number<std::uint32_t>())).take(kHuffmanHeaderBytes);
}

/// Each chunk of the finest level must be where the table says, name its own place, and lie within the file.
void checkChunks(ByteSpan file, const EXRHeader& header, Size image) {
  // Deflate packs 516 halves into a byte at best. The allowance is for a tile that is larger than its image.
  constexpr std::int64_t kMaxValuesPerByte = 1024, kAllowedValues = 1 << 22;
  const Size chunk = chunkSizeOf(header, image);
  const int columns = (image.width + chunk.width - 1) / chunk.width,
            rows = (image.height + chunk.height - 1) / chunk.height;
  const std::int64_t paddedPixels = std::int64_t{columns} * chunk.width * rows * chunk.height;
  if (paddedPixels > (kAllowedValues + kMaxValuesPerByte * std::ssize(file)) / header.num_channels)
    refuseExr("the EXR is cut off");

  std::int64_t pixelBytes = 0;
  for (const EXRChannelInfo& channel : std::span(header.channels, header.num_channels))
    pixelBytes += channel.pixel_type == TINYEXR_PIXELTYPE_HALF ? 2 : 4;
  ExrCursor table(file, kExrVersionBytes + header.header_len);
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      using Place = std::array<std::int32_t, 4>;  // A tile's x and y, and those of its level.
      const auto offset = table.number<std::uint64_t>();
      ExrCursor cursor(file, offset);
      const bool inPlace = header.tiled != 0
                               ? cursor.number<Place>() == Place{column, row, 0, 0}
                               : cursor.number<std::int32_t>() == header.data_window.min_y + row * chunk.height;
      const std::string_view data = cursor.take(cursor.number<std::uint32_t>());
      const std::int64_t rawBytes = pixelBytes * std::min(chunk.width, image.width - column * chunk.width) *
                                    std::min(chunk.height, image.height - row * chunk.height);
      const bool raw = std::ssize(data) == rawBytes;  // Any method leaves a chunk so if it gains nothing.
      if (offset == 0 || !inPlace || (!raw && header.compression_type == TINYEXR_COMPRESSIONTYPE_NONE))
        refuseExr("the EXR has a damaged chunk");
      if (!raw && header.compression_type == TINYEXR_COMPRESSIONTYPE_PIZ) checkPizChunk(ExrCursor(data));
    }
  }
}

/// The channels that hold red, green and blue. A lone channel is grey.
std::array<std::size_t, 3> colorChannels(std::span<const EXRChannelInfo> channels) {
  std::array<std::size_t, 3> found{};
  for (std::size_t i = 0; i < found.size() && channels.size() != 1; ++i) {
    const std::string_view name = std::string_view("RGB").substr(i, 1);
    found[i] =
        std::ranges::find_if(channels, [&](const EXRChannelInfo& c) { return c.name == name; }) - channels.begin();
    if (found[i] == channels.size()) refuseExr("the EXR has no channel " + inQuotes(name));
  }
  return found;
}

/// Copies a tile of floats, whose rows hold `whole.width` each, as far as it lies in the image.
void pasteTile(const EXRTile& tile, Size whole, const std::array<std::size_t, 3>& channels, HdrImage& image) {
  const std::int64_t left = std::int64_t{tile.offset_x} * whole.width, top = std::int64_t{tile.offset_y} * whole.height;
  for (std::int64_t y = 0; y < std::min<std::int64_t>(whole.height, image.size.height - top); ++y) {
    for (std::int64_t x = 0; x < std::min<std::int64_t>(whole.width, image.size.width - left); ++x) {
      for (std::size_t i = 0; i < channels.size(); ++i) {
        const float value = reinterpret_cast<const float*>(tile.images[channels[i]])[y * whole.width + x];
        if (value > 0) image.rgb[3 * ((top + y) * image.size.width + left + x) + i] = std::isinf(value) ? 65504 : value;
      }
    }
  }
}

}  // namespace

// Step by step, because the library's one call for all this leaks when a file is damaged.
HdrImage readExr(ByteSpan bytes) {
  EXRVersion version{};
  checkExr(ParseEXRVersionFromMemory(&version, bytes.data(), bytes.size()), nullptr);
  if (version.multipart != 0 || version.non_image != 0) refuseExr("deep and multi-part EXR files are not supported");
  checkAttributes(bytes, version.tiled != 0);
  EXRHeader header;
  InitEXRHeader(&header);
  const std::unique_ptr<EXRHeader, decltype(&FreeEXRHeader)> headerOwner(&header, FreeEXRHeader);
  const char* message = nullptr;
  int status = ParseEXRHeaderFromMemory(&header, &version, bytes.data(), bytes.size(), &message);
  checkExr(status, std::exchange(message, nullptr));
  const std::span<const EXRChannelInfo> channels(header.channels, header.num_channels);
  for (const EXRChannelInfo& channel : channels) {
    if (channel.pixel_type != TINYEXR_PIXELTYPE_HALF && channel.pixel_type != TINYEXR_PIXELTYPE_FLOAT)
      refuseExr("the EXR has a channel that is not of floats");
    if (channel.x_sampling != 1 || channel.y_sampling != 1) refuseExr("the EXR has a subsampled channel");
  }
  const std::array<std::size_t, 3> colors = colorChannels(channels);
  std::fill_n(header.requested_pixel_types, header.num_channels, TINYEXR_PIXELTYPE_FLOAT);
  const EXRBox2i& window = header.data_window;
  HdrImage image{limits::checkedImageSize(std::int64_t{window.max_x} - window.min_x + 1,
                                          std::int64_t{window.max_y} - window.min_y + 1, bytes.size(), 1024),
                 {}};

  checkChunks(bytes, header, image.size);
  // Only the chunks that have been checked are read: the finest level's, which come first in the table. The line order
  // is only that of the chunks in the file, but the library would turn the image over for it.
  header.tile_level_mode = TINYEXR_TILE_ONE_LEVEL;
  header.chunk_count = header.line_order = 0;

  // The library reads a little past the end of a chunk.
  Bytes padded(bytes.size() + 64);
  std::ranges::copy(bytes, padded.begin());
  EXRImage decoded;
  InitEXRImage(&decoded);
  decoded.num_channels = header.num_channels;  // On failure the library frees this many.
  status = LoadEXRImageFromMemory(&decoded, &header, padded.data(), bytes.size(), &message);
  checkExr(status, message);
  const std::unique_ptr<EXRImage, decltype(&FreeEXRImage)> imageOwner(&decoded, FreeEXRImage);
  image.rgb.resize(std::size_t{3} * image.size.width * image.size.height);
  if (decoded.tiles == nullptr) {
    pasteTile({.images = decoded.images}, image.size, colors, image);
  } else {
    for (const EXRTile& tile : std::span(decoded.tiles, decoded.num_tiles)) {
      pasteTile(tile, {header.tile_size_x, header.tile_size_y}, colors, image);
    }
  }
  return image;
}

Bytes encodeExr(const HdrImage& image) {
  std::array<std::vector<float>, 3> planes;
  std::array<unsigned char*, 3> planePointers{};
  std::array<EXRChannelInfo, 3> channels{};
  std::array<int, 3> types{TINYEXR_PIXELTYPE_FLOAT, TINYEXR_PIXELTYPE_FLOAT, TINYEXR_PIXELTYPE_FLOAT};
  for (std::size_t plane = 0; plane < 3; ++plane) {
    channels[plane].name[0] = "BGR"[plane];  // The format wants them in alphabetical order.
    planes[plane].resize(image.rgb.size() / 3);
    for (std::size_t i = 0; i < planes[plane].size(); ++i) planes[plane][i] = image.rgb[3 * i + 2 - plane];
    planePointers[plane] = reinterpret_cast<unsigned char*>(planes[plane].data());
  }

  EXRHeader header;
  InitEXRHeader(&header);
  header.num_channels = 3;
  header.channels = channels.data();
  header.pixel_types = header.requested_pixel_types = types.data();
  header.compression_type = TINYEXR_COMPRESSIONTYPE_ZIP;
  EXRImage exr;
  InitEXRImage(&exr);
  exr.num_channels = 3;
  exr.images = planePointers.data();
  exr.width = image.size.width;
  exr.height = image.size.height;

  unsigned char* memory = nullptr;
  const std::size_t size = SaveEXRImageToMemory(&exr, &header, &memory, nullptr);
  const std::unique_ptr<unsigned char, decltype(&std::free)> owner(memory, std::free);
  if (size == 0) refuseExr("the image cannot be encoded as EXR");
  return {memory, memory + size};
}

}  // namespace sconce
