#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "core/lower_case.hpp"

namespace sconce {

inline std::string_view asText(std::span<const std::uint8_t> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline std::string_view withoutByteOrderMark(std::string_view text) {
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}
/// By its byte-order mark.
inline bool isUtf16(std::string_view text) { return text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"); }
/// What a clone holds in a large file's place until 'git lfs pull'.
inline bool isGitLfsPointer(std::string_view text) { return text.starts_with("version https://git-lfs"); }

/// One line that is safe to show: control codes and bytes that are not UTF-8 are spelt as \xNN.
std::string printable(std::string_view text);

/// Printable, in quotes, and cut short if very long.
std::string inQuotes(std::string_view text);

/// Reads each byte that is not part of a UTF-8 sequence as Latin-1.
std::string repairUtf8(std::string_view text);

}  // namespace sconce
