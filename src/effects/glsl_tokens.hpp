#pragma once

#include <string_view>
#include <vector>

namespace sconce {

struct GlslToken {
  enum class Kind { kName, kNumber, kMark } kind = Kind::kMark;
  std::string_view text;  ///< A part of the source.
  int line = 0;
  bool inDirective = false;  ///< On a line that starts with '#'.
};

/// Without spaces and comments. Each mark is one character.
std::vector<GlslToken> tokeniseGlsl(std::string_view source);

}  // namespace sconce
