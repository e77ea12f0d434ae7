#include "assets/cube_lut.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "assets/limits.hpp"
#include "assets/text.hpp"

namespace sconce {
namespace {

constexpr std::uint32_t kLargestSize = 256;  // The format's own limit.
constexpr double kLargestValue = 1e30;
constexpr float kNarrowestDomain = 1e-6F;
constexpr std::uint64_t kMaxCubeBytes = 1024 * limits::kMiB;

class CubeParser {
 public:
  explicit CubeParser(const std::filesystem::path& path) : path_(path) {}

  CubeLut parse(std::string_view text) {
    text = withoutByteOrderMark(text);
    if (isUtf16(text)) {
      failForFile(path_, "the text is UTF-16; save it as UTF-8");
    }
    if (isGitLfsPointer(text)) failForFile(path_, "this is a Git LFS pointer; run 'git lfs pull'");
    do {
      ++lineNumber_;
      const auto end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
      const std::string_view line(text.begin(), end);
      rest_ = line.substr(0, line.find('#'));
      readLine();
      text.remove_prefix(line.size());
      text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    } while (!text.empty());
    if (lut_.size == 0) fail("the file has no LUT_3D_SIZE");
    if (lut_.entries.size() < rowCount()) {
      fail("the table ends after " + std::to_string(lut_.entries.size()) + " of its " + std::to_string(rowCount()) +
           " rows");
    }
    return std::move(lut_);
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    failForFile(path_, "line " + std::to_string(lineNumber_) + ": " + cause);
  }

  [[nodiscard]] std::size_t rowCount() const { return std::size_t{lut_.size} * lut_.size * lut_.size; }

  /// Empty at the end of the line.
  std::string_view nextWord() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
    const std::string_view word = rest_.substr(0, rest_.find_first_of(" \t"));
    rest_.remove_prefix(word.size());
    return word;
  }

  [[nodiscard]] float toNumber(std::string_view word) const {
    if (word.empty()) fail("a number is missing");
    double number = 0;
    const char* const last = word.data() + word.size();
    const auto [end, error] = std::from_chars(word.data() + (word[0] == '+' ? 1 : 0), last, number);
    if (error != std::errc() || end != last || !(std::abs(number) <= kLargestValue)) {
      fail(inQuotes(word) + " is not a finite number");
    }
    return static_cast<float>(number);
  }

  glm::vec3 readColor(std::string_view first) { return {toNumber(first), toNumber(nextWord()), toNumber(nextWord())}; }

  void readLine() {
    const std::string_view word = nextWord();
    if (word.empty() || word == "TITLE") return;
    if (word.starts_with("LUT_") || word.starts_with("DOMAIN_")) {
      readKeyword(word);
    } else {
      readRow(word);
    }
    if (const std::string_view extra = nextWord(); !extra.empty()) fail(inQuotes(extra) + " is one value too many");
  }

  void readKeyword(std::string_view keyword) {
    if (keyword.starts_with("LUT_1D_"))
      fail("1D tables (" + printable(keyword.substr(0, 32)) + ") are not supported; export a 3D one");
    if (!lut_.entries.empty()) fail(inQuotes(keyword) + " must come before the table");
    if (keyword == "LUT_3D_SIZE") {
      if (lut_.size != 0) fail("LUT_3D_SIZE is given twice");
      const float size = toNumber(nextWord());
      if (size < 2 || size > kLargestSize || size != std::floor(size)) {
        fail("LUT_3D_SIZE must be a whole number from 2 to " + std::to_string(kLargestSize));
      }
      lut_.size = static_cast<std::uint32_t>(size);
    } else if (keyword == "DOMAIN_MIN") {
      lut_.domainMin = readColor(nextWord());
    } else if (keyword == "DOMAIN_MAX") {
      lut_.domainMax = readColor(nextWord());
    } else if (keyword == "LUT_3D_INPUT_RANGE") {
      lut_.domainMin = glm::vec3(toNumber(nextWord()));
      lut_.domainMax = glm::vec3(toNumber(nextWord()));
    } else {
      fail("the keyword " + inQuotes(keyword) + " is not supported");
    }
  }

  void readRow(std::string_view first) {
    if (lut_.size == 0) fail("expected LUT_3D_SIZE before " + inQuotes(first));
    if (lut_.entries.size() == rowCount()) fail("the table has more than its " + std::to_string(rowCount()) + " rows");
    const glm::vec3 span = lut_.domainMax - lut_.domainMin;
    if (std::min({span.x, span.y, span.z}) < kNarrowestDomain) fail("the domain's maximum must be above its minimum");
    // The table grows with the rows that are there, not with the size that is claimed.
    lut_.entries.push_back(readColor(first));
  }

  const std::filesystem::path& path_;
  std::size_t lineNumber_ = 0;
  std::string_view rest_;  // Of the line.
  CubeLut lut_;
};

}  // namespace

CubeLut parseCubeLut(std::string_view text, const std::filesystem::path& path) { return CubeParser(path).parse(text); }

CubeLut loadCubeLut(const std::filesystem::path& path, const ReadCallback& read) {
  return parseCubeLut(asText(readFile(path, kMaxCubeBytes, read)), path);
}

}  // namespace sconce
