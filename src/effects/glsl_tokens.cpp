#include "effects/glsl_tokens.hpp"

#include <algorithm>

namespace sconce {
namespace {

bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool isLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }

std::size_t nameLength(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size() && (isLetter(text[length]) || isDigit(text[length]))) ++length;
  return length;
}

std::size_t numberLength(std::string_view text) {
  std::size_t length = 1;
  for (; length < text.size(); ++length) {
    const char c = text[length];
    const bool exponentSign = (c == '-' || c == '+') && (text[length - 1] == 'e' || text[length - 1] == 'E');
    if (!isLetter(c) && !isDigit(c) && c != '.' && !exponentSign) break;
  }
  return length;
}

/// 0 if the text starts with a token.
std::size_t blankLength(std::string_view text) {
  if (text.starts_with("//")) return std::min(text.find('\n'), text.size());
  if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size() - 2) + 2;
  if (text.starts_with("\\\n")) return 2;
  return text[0] == ' ' || text[0] == '\t' || text[0] == '\n' ? 1 : 0;
}

}  // namespace

std::vector<GlslToken> tokeniseGlsl(std::string_view source) {
  std::vector<GlslToken> tokens;
  int line = 1;
  bool inDirective = false;
  while (!source.empty()) {
    std::size_t length = blankLength(source);
    if (length > 0) {
      line += static_cast<int>(std::ranges::count(source.substr(0, length), '\n'));
      inDirective = inDirective && source[0] != '\n';
    } else {
      using Kind = GlslToken::Kind;
      const bool number = isDigit(source[0]) || (source[0] == '.' && source.size() > 1 && isDigit(source[1]));
      const Kind kind = number ? Kind::kNumber : isLetter(source[0]) ? Kind::kName : Kind::kMark;
      length = kind == Kind::kNumber ? numberLength(source) : kind == Kind::kName ? nameLength(source) : 1;
      inDirective = inDirective || source[0] == '#';
      tokens.push_back({kind, source.substr(0, length), line, inDirective});
    }
    source.remove_prefix(length);
  }
  return tokens;
}

}  // namespace sconce
