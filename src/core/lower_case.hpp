#pragma once

#include <string>
#include <string_view>

namespace sconce {

/// Lowers ASCII letters alone, whatever the locale.
inline std::string lowerCase(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return result;
}

}  // namespace sconce
