#include "assets/decode_hdr.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <sstream>

#include <sconce/error.hpp>

#include "assets/codecs/exr.hpp"
#include "assets/limits.hpp"
#include "assets/text.hpp"

namespace sconce {
namespace {

constexpr std::uint64_t kMaxHdrBytes = 2048 * limits::kMiB;

[[noreturn]] void refuseImage(const std::string& cause) { throw Error(ErrorCode::kBadFile, cause); }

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
    return limits::checkedImageSize(width, height, rest_.size(), 16);  // Eight bytes hold a run of 127 pixels.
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

}  // namespace

HdrImage decodeHdr(ByteSpan bytes) {
  const std::string_view text = asText(bytes);
  if (text.starts_with("#?")) return RadianceReader(bytes).read();
  if (text.starts_with("v/1\x01")) return readExr(bytes);
  if (isGitLfsPointer(text)) refuseImage("it is a Git LFS pointer; run 'git lfs pull'");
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
