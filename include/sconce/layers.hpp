#pragma once

#include <cstdint>

namespace sconce {

/// A bit for each of 32 layers. docs/layers.md has the recipes.
using LayerMask = std::uint32_t;

/// Where instances are, and what cameras see, until they are told otherwise.
inline constexpr LayerMask kWorldLayer = 1;
inline constexpr LayerMask kAllLayers = 0xFFFFFFFF;

/// Which instances a camera's picture holds. All others still cast their shadows.
struct CameraLayers {
  LayerMask seen = kWorldLayer;       ///< Drawn.
  LayerMask reflected = kWorldLayer;  ///< Shown in mirrors, and met by bounce light.
  bool operator==(const CameraLayers&) const = default;
};

}  // namespace sconce
