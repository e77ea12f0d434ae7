#pragma once

#include <locale>
#include <string>
#include <string_view>

namespace sconce {

/// Lowers ASCII letters alone, whatever the locale.
inline std::string lowerCase(std::string_view text) {
  std::string result(text);
  std::use_facet<std::ctype<char>>(std::locale::classic()).tolower(result.data(), result.data() + result.size());
  return result;
}

}  // namespace sconce
