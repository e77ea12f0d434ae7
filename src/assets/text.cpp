#include "assets/text.hpp"

#include <utf8proc.h>

#include <array>

namespace sconce {
namespace {

struct Character {
  utf8proc_int32_t codePoint = -1;  // Negative for a byte that starts no well-formed UTF-8 sequence.
  std::string_view bytes;
};

Character takeCharacter(std::string_view& text) {
  Character character;
  const utf8proc_ssize_t length =
      utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &character.codePoint);
  character.bytes = text.substr(0, length > 0 ? length : 1);
  text.remove_prefix(character.bytes.size());
  return character;
}

}  // namespace

std::string printable(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string result;
  while (!text.empty()) {
    const auto [codePoint, bytes] = takeCharacter(text);
    if (codePoint >= 0 && utf8proc_category(codePoint) != UTF8PROC_CATEGORY_CC) {
      result += bytes;
    } else {
      for (const std::uint8_t byte : bytes) result += {'\\', 'x', kDigits[byte >> 4U], kDigits[byte & 15U]};
    }
  }
  return result;
}

std::string inQuotes(std::string_view text) {
  constexpr std::size_t kLongest = 200;
  return "'" + printable(text.substr(0, kLongest)) + (text.size() > kLongest ? "...'" : "'");
}

std::string repairUtf8(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    const auto [codePoint, bytes] = takeCharacter(text);
    if (codePoint >= 0) {
      result += bytes;
    } else {
      std::array<utf8proc_uint8_t, 4> encoded{};
      result.append(encoded.data(),
                    encoded.data() + utf8proc_encode_char(static_cast<std::uint8_t>(bytes[0]), encoded.data()));
    }
  }
  return result;
}

}  // namespace sconce
