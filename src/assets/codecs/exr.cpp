#include "assets/codecs/exr.hpp"

#include <tinyexr.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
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
  if (left < 0 || top < 0 || tile.images == nullptr) refuseExr("the EXR has a damaged tile");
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
  EXRHeader header;
  InitEXRHeader(&header);
  const std::unique_ptr<EXRHeader, decltype(&FreeEXRHeader)> headerOwner(&header, FreeEXRHeader);
  const char* message = nullptr;
  int status = ParseEXRHeaderFromMemory(&header, &version, bytes.data(), bytes.size(), &message);
  checkExr(status, std::exchange(message, nullptr));
  const std::span<const EXRChannelInfo> channels(header.channels, header.num_channels);
  for (const EXRChannelInfo& channel : channels) {
    if (channel.pixel_type == TINYEXR_PIXELTYPE_UINT) refuseExr("the EXR has a channel of integers");
  }
  const std::array<std::size_t, 3> colors = colorChannels(channels);
  std::fill_n(header.requested_pixel_types, header.num_channels, TINYEXR_PIXELTYPE_FLOAT);
  const EXRBox2i& window = header.data_window;
  HdrImage image{limits::checkedImageSize(std::int64_t{window.max_x} - window.min_x + 1,
                                          std::int64_t{window.max_y} - window.min_y + 1, bytes.size(), 1024),
                 {}};

  // The library reads a little past the end of a file that is cut off.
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
