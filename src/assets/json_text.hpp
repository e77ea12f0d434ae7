#pragma once

#include <optional>
#include <string>
#include <string_view>

// What has to be done to JSON as text, because the parser cannot do it.

namespace sconce {

/// Throws Error(kBadFile) if the text is too deep, or a list of its root too long. It allocates nothing, while the
/// parser takes up to eleven times the text's size before it knows.
void checkJsonShape(std::string_view text);

struct MendedJson {
  std::string text;
  bool droppedNumbers = false;  ///< NaN or Infinity, as Python writes them, became null.
};

/// Respells what exporters write and the parser refuses: integers beyond 64 bits, NaN and Infinity, halves of
/// surrogate pairs, and tabs within strings. Lines keep their numbers.
MendedJson mendJson(std::string_view text);

/// The line and the cause of the first mistake in the text's structure, if there is one.
std::optional<std::string> findJsonMistake(std::string_view text);

}  // namespace sconce
