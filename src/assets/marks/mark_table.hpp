#pragma once

#include <bit>
#include <span>

#include "assets/json.hpp"

// Marks are the members of a node's extras that begin with "sconce_". A look has them without that prefix.

namespace sconce {

inline constexpr std::string_view kMarkPrefix = "sconce_";

/// What a mark, or another property in a look, may hold.
struct ValueRule {
  enum class Kind : std::uint8_t { kTick, kWhole, kNumbers, kText, kTickOrText, kChoice };

  std::string_view name;
  Kind kind = Kind::kTick;
  std::size_t count = 1;  ///< Of numbers. One may stand for all.
  float least = 0, most = 1;
  std::string_view choices = {};  ///< With ", " between them.

  /// Throws Error(kBadFile).
  void check(Json value) const;
};

/// Those that a model is loaded with, and those that `readLevel` reads.
std::span<const ValueRule> objectMarks();
std::span<const ValueRule> levelMarks();

const ValueRule* findRule(std::span<const ValueRule> rules, std::string_view name);
/// Each after a space and the prefix.
std::string namesOf(std::span<const ValueRule> rules, std::string_view prefix = {});

/// Older versions of Blender write a tick as 0 or 1.
bool isTicked(Json value);
/// From a value that a rule has passed. An absent one leaves them as they are.
void readNumbers(Json value, std::span<float> numbers);
/// Likewise, for a struct of floats.
template <class Floats>
Floats numbersOr(Json value, Floats fallback) {
  auto numbers = std::bit_cast<std::array<float, sizeof(Floats) / sizeof(float)>>(fallback);
  readNumbers(value, numbers);
  return std::bit_cast<Floats>(numbers);
}

}  // namespace sconce
