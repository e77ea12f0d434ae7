#include "assets/shell_pattern.hpp"

#include <utf8proc.h>

#include <locale>
#include <map>
#include <optional>

#include "assets/text.hpp"

namespace sconce {
namespace {

using Letters = std::u32string_view;

std::u32string lettersOf(std::string_view text) {
  const std::string valid = repairUtf8(text);
  std::u32string letters;
  for (std::size_t at = 0; at < valid.size();) {
    utf8proc_int32_t letter = 0;
    at += std::max<utf8proc_ssize_t>(
        1, utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(&valid[at]), -1, &letter));
    letters += static_cast<char32_t>(letter);
  }
  return letters;
}

char32_t inLowerCase(char32_t letter) { return utf8proc_tolower(static_cast<utf8proc_int32_t>(letter)); }

/// Takes one letter off the pattern, with any backslash before it.
char32_t takeLetter(Letters& pattern) {
  if (pattern.size() > 1 && pattern[0] == '\\') pattern.remove_prefix(1);
  const char32_t letter = pattern[0];
  pattern.remove_prefix(1);
  return inLowerCase(letter);
}

bool isInClass(char32_t letter, Letters name) {
  using C = std::ctype_base;
  static const std::map<Letters, C::mask> kClasses{{U"alnum", C::alnum}, {U"alpha", C::alpha}, {U"blank", C::blank},
                                                   {U"cntrl", C::cntrl}, {U"digit", C::digit}, {U"graph", C::graph},
                                                   {U"lower", C::lower}, {U"print", C::print}, {U"punct", C::punct},
                                                   {U"space", C::space}, {U"upper", C::upper}, {U"xdigit", C::xdigit}};
  const auto found = kClasses.find(name);
  return found != kClasses.end() && letter < 128 &&
         std::use_facet<std::ctype<char>>(std::locale::classic()).is(found->second, static_cast<char>(letter));
}

/// Takes a set in brackets off the pattern, and says whether it has the letter. Nothing if it is never closed.
std::optional<bool> takeSet(Letters& pattern, char32_t letter) {
  Letters rest = pattern.substr(1);
  const bool negated = rest.starts_with('!') || rest.starts_with('^');
  if (negated) rest.remove_prefix(1);
  bool found = false;
  for (bool first = true; first || !rest.starts_with(']'); first = false) {
    if (rest.empty()) return std::nullopt;
    if (const std::size_t end = rest.starts_with(U"[:") ? rest.find(U":]", 2) : Letters::npos; end != Letters::npos) {
      found = found || isInClass(letter, rest.substr(2, end - 2));
      rest.remove_prefix(end + 2);
      continue;
    }
    const char32_t low = takeLetter(rest);
    const bool isRange = rest.size() > 1 && rest[0] == '-' && rest[1] != ']';
    if (isRange) rest.remove_prefix(1);
    const char32_t high = isRange ? takeLetter(rest) : low;
    found = found || (low <= inLowerCase(letter) && inLowerCase(letter) <= high);
  }
  pattern = rest.substr(1);
  return found != negated;
}

/// Takes what stands for one letter off the pattern.
bool takeMatch(Letters& pattern, char32_t letter) {
  if (pattern.empty()) return false;
  if (const std::optional<bool> inSet = pattern[0] == '[' ? takeSet(pattern, letter) : std::nullopt) return *inSet;
  const bool any = pattern[0] == '?';
  return takeLetter(pattern) == inLowerCase(letter) || any;
}

}  // namespace

bool matchesShellPattern(std::string_view name, std::string_view pattern) {
  const std::u32string text = lettersOf(name), whole = lettersOf(pattern);
  Letters rest = whole;
  // After a mismatch the last star takes one more letter. No earlier star need ever take more.
  std::optional<Letters> afterStar;
  std::size_t starEnd = 0;
  for (std::size_t at = 0; at < text.size();) {
    if (rest.starts_with('*')) {
      afterStar = rest = rest.substr(1);
      starEnd = at;
    } else if (takeMatch(rest, text[at])) {
      ++at;
    } else if (afterStar) {
      rest = *afterStar;
      at = ++starEnd;
    } else {
      return false;
    }
  }
  return rest.find_first_not_of('*') == Letters::npos;
}

}  // namespace sconce
