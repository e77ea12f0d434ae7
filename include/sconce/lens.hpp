#pragma once

#include <limits>

namespace sconce {

/// Whether things shrink with distance.
enum class Projection { kPerspective, kOrthographic };

/// A camera's projection. The width of the view follows from the picture's shape.
struct Lens {
  Projection projection = Projection::kPerspective;
  float verticalFov = 1;                                    ///< Radians from top to bottom, below pi. Perspective only.
  float height = 2;                                         ///< Metres from top to bottom. Orthographic only.
  float nearPlane = 0.1F;                                   ///< Metres. Above 0 for a perspective lens.
  float farPlane = std::numeric_limits<float>::infinity();  ///< Metres. Finite for an orthographic lens.

  bool operator==(const Lens&) const = default;
};

}  // namespace sconce
