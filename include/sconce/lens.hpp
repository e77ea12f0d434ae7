#pragma once

#include <limits>

#include <sconce/layers.hpp>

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

/// How a camera shows what it carries, such as a first-person weapon.
struct Foreground {
  float verticalFov = 0;  ///< Radians. 0: that of the lens.
  /// It is shrunk towards the eye by this much, which the picture does not show. A weapon that reaches 0.8 m then
  /// stays within 0.2 m, inside the player's collision sphere and so out of walls. From 0.01 to 1.
  float scale = 0.25F;
  /// Layers that neither shade it nor show in it: those of the player's body, whose head it is in.
  LayerMask ignored = 0;
  bool operator==(const Foreground&) const = default;
};

}  // namespace sconce
