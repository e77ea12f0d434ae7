#pragma once

#include <limits>

namespace sconce {

enum class Projection { kPerspective, kOrthographic };

/// A camera's projection. The width of the view follows from the picture's shape.
struct Lens {
  Projection projection = Projection::kPerspective;
  float verticalFov = 1;  ///< Radians, perspective only.
  float height = 2;       ///< Metres, orthographic only.
  float nearPlane = 0.1F;
  float farPlane = std::numeric_limits<float>::infinity();  ///< Finite for an orthographic lens.

  bool operator==(const Lens&) const = default;
};

}  // namespace sconce
