#pragma once

#include <algorithm>
#include <optional>

namespace sconce {

/// Clamps a value that is out of range by no more than a rounding error. Nothing if it is further out, or NaN.
inline std::optional<double> withinRange(double value, double min, double max) {
  // A float's error after a fade from about 100, or over about 100 steps.
  constexpr double kRounding = 1e-5;
  if (!(value >= min - kRounding && value <= max + kRounding)) return std::nullopt;
  return std::clamp(value, min, max);
}

}  // namespace sconce
