#include "assets/json_text.hpp"

#include <algorithm>
#include <charconv>

#include <sconce/error.hpp>

#include "assets/json.hpp"
#include "assets/limits.hpp"
#include "assets/text.hpp"

namespace sconce {
namespace {

bool isBlank(char letter) { return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t'; }
bool isPunctuation(char letter) {
  return letter == ',' || letter == ':' || letter == '[' || letter == ']' || letter == '{' || letter == '}';
}

/// Removes from the text a string with its quotes, a mark of punctuation, a run of blanks, or a word.
std::string_view takeToken(std::string_view& text) {
  std::size_t length = 1;
  if (text.front() == '"') {
    while (length < text.size() && text[length] != '"') length += text[length] == '\\' ? 2 : 1;
    ++length;
  } else if (isBlank(text.front())) {
    while (length < text.size() && isBlank(text[length])) ++length;
  } else if (!isPunctuation(text.front())) {
    while (length < text.size() && !isBlank(text[length]) && !isPunctuation(text[length])) ++length;
  }
  const std::string_view token = text.substr(0, length);
  text.remove_prefix(token.size());
  return token;
}

constexpr std::size_t kEscapeLength = 6;
constexpr unsigned kFirstHalf = 0xD800, kSecondHalf = 0xDC00;

/// Whether the text starts with an escape for that half of a surrogate pair.
bool startsWithHalf(std::string_view text, unsigned half) {
  if (text.size() < kEscapeLength || !text.starts_with("\\u")) return false;
  unsigned code = 0;
  std::from_chars(text.data() + 2, text.data() + kEscapeLength, code, 16);
  return (code & 0xFC00U) == half;
}

void appendMendedString(std::string_view token, std::string& out) {
  while (!token.empty()) {
    std::size_t length = std::min<std::size_t>(token.front() == '\\' ? 2 : 1, token.size());
    const bool first = startsWithHalf(token, kFirstHalf);
    if (first && startsWithHalf(token.substr(kEscapeLength), kSecondHalf)) {
      length = 2 * kEscapeLength;
      out += token.substr(0, length);
    } else if (first || startsWithHalf(token, kSecondHalf)) {
      length = kEscapeLength;
      out += "\\ufffd";
    } else {
      out += token.front() == '\t' ? "\\t" : token.substr(0, length);
    }
    token.remove_prefix(length);
  }
}

bool isValue(std::string_view token) {
  if (token.front() == '"') return token.find_first_of("\r\n") == std::string_view::npos;
  double number = 0;
  const char* end = token.data() + token.size();
  return token == "true" || token == "false" || token == "null" ||
         std::from_chars(token.data(), end, number).ptr == end;
}

/// Follows JSON's grammar token by token.
class Grammar {
 public:
  /// Returns whether the token may come next.
  bool accept(std::string_view token) {
    const char first = token.front();
    if (!closers_.empty() && first == closers_.back() && (wanted_ == Wanted::kComma || justOpened_)) {
      closers_.pop_back();
      return advanceTo(Wanted::kComma);
    }
    if (wanted_ == Wanted::kComma) return !closers_.empty() && first == ',' && advanceTo(startOfItem());
    if (wanted_ == Wanted::kColon) return first == ':' && advanceTo(Wanted::kValue);
    if (wanted_ == Wanted::kKey) return first == '"' && isValue(token) && advanceTo(Wanted::kColon);
    if (first != '[' && first != '{') return isValue(token) && advanceTo(Wanted::kComma);
    closers_ += first == '[' ? ']' : '}';
    wanted_ = startOfItem();
    return justOpened_ = true;
  }

  [[nodiscard]] bool complete() const { return closers_.empty() && wanted_ == Wanted::kComma; }

 private:
  enum class Wanted : std::uint8_t { kKey, kColon, kValue, kComma };

  [[nodiscard]] Wanted startOfItem() const { return closers_.back() == '}' ? Wanted::kKey : Wanted::kValue; }
  bool advanceTo(Wanted wanted) {
    wanted_ = wanted;
    justOpened_ = false;
    return true;
  }

  std::string closers_;
  Wanted wanted_ = Wanted::kValue;
  bool justOpened_ = false;
};

}  // namespace

void checkJsonShape(std::string_view text) {
  std::size_t depth = 0, commas = 0;
  std::string_view member;
  while (!text.empty()) {
    const std::string_view token = takeToken(text);
    const char first = token.front();
    if (first == '[' || first == '{') {
      limits::check(++depth, limits::kJsonDepth, "the JSON's depth");
    } else if (first == ']' || first == '}') {
      depth -= depth > 0 ? 1 : 0;
    } else if (depth == 1 && first == '"') {
      member = token.substr(1, token.size() - 2);
      commas = 0;
    } else if (depth == 2 && first == ',' && ++commas >= limits::kListItems && member != "extras") {
      throw Error(ErrorCode::kBadFile, printable(member.substr(0, 64)) + ": the list is over the limit of " +
                                           std::to_string(limits::kListItems) + " items");
    }
  }
}

MendedJson mendJson(std::string_view text) {
  constexpr std::size_t kSafeDigits = 18;
  MendedJson mended;
  while (!text.empty()) {
    const std::string_view token = takeToken(text), digits = token.substr(token.front() == '-' ? 1 : 0);
    if (token.front() == '"') {
      appendMendedString(token, mended.text);
    } else if (digits == "NaN" || digits == "Infinity") {
      mended.text += "null";
      mended.droppedNumbers = true;
    } else {
      mended.text += token;
      std::int64_t asSigned = 0;
      std::uint64_t asUnsigned = 0;
      const char* end = token.data() + token.size();
      const bool tooLong = digits.size() > kSafeDigits && digits.find_first_not_of("0123456789") == std::string::npos &&
                           std::from_chars(token.data(), end, asSigned).ec != std::errc() &&
                           std::from_chars(token.data(), end, asUnsigned).ec != std::errc();
      if (tooLong) mended.text += ".0";
    }
  }
  return mended;
}

std::optional<std::string> findJsonMistake(std::string_view text) {
  Grammar grammar;
  std::size_t line = 1;
  while (!text.empty()) {
    const std::string_view token = takeToken(text);
    if (!isBlank(token.front()) && !grammar.accept(token)) {
      return "line " + std::to_string(line) + ": " + inQuotes(token.substr(0, 40)) + " does not belong there";
    }
    line += std::ranges::count(token, '\n');
  }
  if (grammar.complete()) return std::nullopt;
  return "line " + std::to_string(line) + ": it ends too soon";
}

MemberLines findMemberLines(std::string_view text) {
  if (const auto mistake = findJsonMistake(text)) throw Error(ErrorCode::kBadFile, *mistake);
  MemberLines lines;
  std::vector<std::string> path;
  std::size_t line = 1;
  const auto fail = [&](const std::string& cause) {
    throw Error(ErrorCode::kBadFile, "line " + std::to_string(line) + ": " + cause);
  };
  const auto isPlain = [](char letter) { return letter >= ' ' && letter != '\\'; };
  // Anything unusual is left to the parser, which knows no lines.
  const auto parsed = [&](std::string_view token) {
    try {
      const JsonDocument value(token);
      if (value.repairs().empty() && token != "null")
        return std::string(value.root().isString() ? value.root().string() : "");
    } catch (const Error&) {
      fail(inQuotes(token) + " is not valid JSON");
    }
    fail(inQuotes(token) + (token.front() == '"' ? " is not UTF-8" : " is not a value"));
    return std::string();
  };
  std::string key;
  while (!text.empty()) {
    const std::string_view token = takeToken(text);
    const char first = token.front();
    if (first == '{') {
      if (path.size() == limits::kJsonDepth) fail("it is nested too deeply");
      path.emplace_back();
    } else if (first == '}') {
      path.pop_back();
    } else if (first == ':') {
      path.back() = key;
      if (!lines.emplace(path, line).second) fail(inQuotes(key) + " is given twice");
    } else if (first == '"' && std::ranges::all_of(token, isPlain)) {
      key = token.substr(1, token.size() - 2);
    } else if (!isBlank(first) && !isPunctuation(first)) {
      key = parsed(token);
    }
    line += std::ranges::count(token, '\n');
  }
  return lines;
}

std::string jsonString(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string quoted = "\"";
  for (const unsigned char letter : text) {
    if (letter >= ' ' && letter != '"' && letter != '\\') {
      quoted += static_cast<char>(letter);
    } else {
      quoted += {'\\', 'u', '0', '0', kDigits[letter >> 4U], kDigits[letter & 15U]};
    }
  }
  return quoted + '"';
}

}  // namespace sconce
