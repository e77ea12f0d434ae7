#pragma once

#include <algorithm>
#include <optional>

namespace sconce {

/// The value, or the limit that rounding has taken it just past. Nothing if it is further out, or NaN.
inline std::optional<double> withinRange(double value, double min, double max) {
  // What a float loses in a fade from about 100, or over about 100 steps.
  constexpr double kRounding = 1e-5;
  if (!(value >= min - kRounding && value <= max + kRounding)) return std::nullopt;
  return std::clamp(value, min, max);
}

}  // namespace sconce
