#pragma once

#include <sconce/layers.hpp>

// Who sees what. Walls, furniture and all else that takes a scorch mark stay on kWorldLayer.

namespace demo {

inline constexpr sconce::LayerMask kCastLayer = 2;    ///< Enemies and shots.
inline constexpr sconce::LayerMask kWeaponLayer = 4;  ///< The first-person weapon.
inline constexpr sconce::LayerMask kBodyLayer = 8;    ///< The player's body, whose head the eye is in.
inline constexpr sconce::LayerMask kFlameLayer = 16;  ///< Meshes that stand in for fire: mirrors show no particles.

inline constexpr sconce::LayerMask kReflected = sconce::kWorldLayer | kCastLayer | kBodyLayer | kFlameLayer;
inline constexpr sconce::CameraLayers kFirstPerson{sconce::kWorldLayer | kCastLayer | kWeaponLayer, kReflected};
inline constexpr sconce::CameraLayers kSpectator{sconce::kWorldLayer | kCastLayer | kBodyLayer, kReflected};

}  // namespace demo
