#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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

/// The line of each member, by the keys that lead to it.
using MemberLines = std::map<std::vector<std::string>, std::size_t>;
/// For a file that people edit, and a program writes back. Throws Error(kBadFile), which starts with the line, for a
/// mistake and for what would be lost on the way: a key that is given twice, null, NaN, or bytes that are not UTF-8.
MemberLines findMemberLines(std::string_view text);

/// With its quotes.
std::string jsonString(std::string_view text);

}  // namespace sconce
