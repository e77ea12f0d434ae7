#include "assets/decode_hdr.hpp"

#include <tinyexr.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <sstream>
#include <utility>

#include <sconce/error.hpp>

#include "assets/limits.hpp"
#include "assets/text.hpp"

namespace sconce {
namespace {

constexpr std::uint64_t kMaxHdrBytes = 2048 * limits::kMiB;

[[noreturn]] void refuseImage(const std::string& cause) { throw Error(ErrorCode::kBadFile, cause); }

/// Refuses a size that so few bytes cannot describe, before memory is taken for it.
Size checkedSize(std::int64_t width, std::int64_t height, std::size_t bytes, std::int64_t maxPixelsPerByte) {
  if (width <= 0 || height <= 0) refuseImage("the image has no pixels");
  limits::check(std::max(width, height), limits::kImageSide, "the image's side");
  if (width * height > static_cast<std::int64_t>(bytes) * maxPixelsPerByte) refuseImage("the image is cut off");
  return {static_cast<int>(width), static_cast<int>(height)};
}

/// stb's reader takes a file that is cut off for a whole one, or never returns from it.
class RadianceReader {
 public:
  explicit RadianceReader(ByteSpan bytes) : rest_(bytes) {}

  HdrImage read() {
    HdrImage image{readHeader(), {}};
    const auto width = static_cast<std::size_t>(image.size.width);
    image.rgb.reserve(3 * width * image.size.height);
    Bytes row(4 * width);
    for (int y = 0; y < image.size.height; ++y) {
      readRow(row);
      for (std::size_t x = 0; x < width; ++x) {
        const int exponent = row[4 * x + 3];
        const float unit = exponent == 0 ? 0 : std::ldexp(1.F, exponent - 136);
        for (std::size_t channel = 0; channel < 3; ++channel) image.rgb.push_back(row[4 * x + channel] * unit);
      }
    }
    return image;
  }

 private:
  ByteSpan take(std::size_t count) {
    if (count > rest_.size()) refuseImage("the image is cut off");
    const ByteSpan taken = rest_.first(count);
    rest_ = rest_.subspan(count);
    return taken;
  }

  std::string_view nextLine() {
    ++lineNumber_;
    std::string_view line = asText(take(std::min(asText(rest_).find('\n'), rest_.size()) + 1));
    line.remove_suffix(line.ends_with("\r\n") ? 2 : 1);
    return line;
  }

  [[noreturn]] void failInLine(const std::string& cause) const {
    refuseImage("line " + std::to_string(lineNumber_) + ": " + cause);
  }

  Size readHeader() {
    for (std::string_view line = nextLine(); !line.empty(); line = nextLine()) {
      if (line.starts_with("FORMAT=") && !line.starts_with("FORMAT=32-bit_rle_rgbe")) {
        failInLine(inQuotes(line) + " is not supported; save it as RGBE");
      }
    }
    const std::string_view line = nextLine();
    std::istringstream words{std::string(line)};
    words.imbue(std::locale::classic());
    std::string rows, columns;
    std::int64_t width = 0, height = 0;
    if (!(words >> rows >> height >> columns >> width) || rows != "-Y" || columns != "+X") {
      failInLine("expected '-Y HEIGHT +X WIDTH', not " + inQuotes(line));
    }
    return checkedSize(width, height, rest_.size(), 16);  // Eight bytes hold a run of 127 pixels.
  }

  void readRow(Bytes& row) {
    const std::size_t width = row.size() / 4;
    const bool packed = width >= 8 && rest_.size() >= 4 && rest_[0] == 2 && rest_[1] == 2 && rest_[2] < 128;
    if (!packed) {
      std::ranges::copy(take(row.size()), row.begin());
      return;
    }
    const ByteSpan head = take(4);
    if (head[2] * 256U + head[3] != width) refuseImage("the image is damaged: a row has the wrong length");
    for (std::size_t channel = 0; channel < 4; ++channel) {
      for (std::size_t x = 0; x < width;) {
        const std::size_t code = take(1)[0];
        const bool repeats = code > 128;
        const std::size_t count = repeats ? code - 128 : code;
        if (count == 0 || x + count > width) refuseImage("the image is damaged: a run does not fit its row");
        const ByteSpan values = take(repeats ? 1 : count);
        for (std::size_t i = 0; i < count; ++i) row[4 * x++ + channel] = values[repeats ? 0 : i];
      }
    }
  }

  ByteSpan rest_;
  int lineNumber_ = 0;
};

void checkExr(int status, const char* message) {
  const std::unique_ptr<const char, decltype(&FreeEXRErrorMessage)> owner(message, FreeEXRErrorMessage);
  if (status == TINYEXR_SUCCESS) return;
  refuseImage("the EXR cannot be decoded" + (message != nullptr ? ": " + inQuotes(message) : ""));
}

/// The channels that hold red, green and blue. A lone channel is grey.
std::array<std::size_t, 3> colorChannels(std::span<const EXRChannelInfo> channels) {
  std::array<std::size_t, 3> found{};
  for (std::size_t i = 0; i < found.size() && channels.size() != 1; ++i) {
    const std::string_view name = std::string_view("RGB").substr(i, 1);
    found[i] =
        std::ranges::find_if(channels, [&](const EXRChannelInfo& c) { return c.name == name; }) - channels.begin();
    if (found[i] == channels.size()) refuseImage("the EXR has no channel " + inQuotes(name));
  }
  return found;
}

/// Copies a tile of floats, whose rows hold `whole.width` each, as far as it lies in the image.
void pasteTile(const EXRTile& tile, Size whole, const std::array<std::size_t, 3>& channels, HdrImage& image) {
  const std::int64_t left = std::int64_t{tile.offset_x} * whole.width, top = std::int64_t{tile.offset_y} * whole.height;
  if (left < 0 || top < 0 || tile.images == nullptr) refuseImage("the EXR has a damaged tile");
  for (std::int64_t y = 0; y < std::min<std::int64_t>(whole.height, image.size.height - top); ++y) {
    for (std::int64_t x = 0; x < std::min<std::int64_t>(whole.width, image.size.width - left); ++x) {
      for (std::size_t i = 0; i < channels.size(); ++i) {
        const float value = reinterpret_cast<const float*>(tile.images[channels[i]])[y * whole.width + x];
        if (value > 0) image.rgb[3 * ((top + y) * image.size.width + left + x) + i] = std::isinf(value) ? 65504 : value;
      }
    }
  }
}

// Step by step, because the library's one call for all this leaks when a file is damaged.
HdrImage readExr(ByteSpan bytes) {
  EXRVersion version{};
  checkExr(ParseEXRVersionFromMemory(&version, bytes.data(), bytes.size()), nullptr);
  if (version.multipart != 0 || version.non_image != 0) refuseImage("deep and multi-part EXR files are not supported");
  EXRHeader header;
  InitEXRHeader(&header);
  const std::unique_ptr<EXRHeader, decltype(&FreeEXRHeader)> headerOwner(&header, FreeEXRHeader);
  const char* message = nullptr;
  int status = ParseEXRHeaderFromMemory(&header, &version, bytes.data(), bytes.size(), &message);
  checkExr(status, std::exchange(message, nullptr));
  const std::span<const EXRChannelInfo> channels(header.channels, header.num_channels);
  for (const EXRChannelInfo& channel : channels) {
    if (channel.pixel_type == TINYEXR_PIXELTYPE_UINT) refuseImage("the EXR has a channel of integers");
  }
  const std::array<std::size_t, 3> colors = colorChannels(channels);
  std::fill_n(header.requested_pixel_types, header.num_channels, TINYEXR_PIXELTYPE_FLOAT);
  const EXRBox2i& window = header.data_window;
  HdrImage image{checkedSize(std::int64_t{window.max_x} - window.min_x + 1,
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

}  // namespace

HdrImage decodeHdr(ByteSpan bytes) {
  const std::string_view text = asText(bytes);
  if (text.starts_with("#?")) return RadianceReader(bytes).read();
  if (text.starts_with("v/1\x01")) return readExr(bytes);
  if (text.starts_with("version https://git-lfs")) refuseImage("it is a Git LFS pointer; run 'git lfs pull'");
  refuseImage("it is not a Radiance (.hdr) or OpenEXR image");
}

HdrImage loadHdr(const std::filesystem::path& path, const ReadCallback& read) {
  const Bytes bytes = readFile(path, kMaxHdrBytes, read);
  try {
    return decodeHdr(bytes);
  } catch (const Error& error) {
    failForFile(path, error.what());
  }
}

}  // namespace sconce
