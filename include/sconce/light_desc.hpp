#pragma once

#include <numbers>
#include <string>

#include <sconce/math.hpp>

namespace sconce {

/// A directional light, such as the sun, has no position and no range. The last four are area lights: their surface
/// shines, and is not itself drawn. A rectangle and a disc shine to one side.
enum class LightType { kPoint, kSpot, kDirectional, kRectangle, kDisc, kTube, kSphere };

constexpr bool isAreaLight(LightType type) { return type >= LightType::kRectangle; }

/// A light in the units of KHR_lights_punctual. It shines along its local -Z; scale changes nothing.
struct LightDesc {
  std::string name = {};  ///< For Scene::findLight.
  LightType type = LightType::kPoint;
  Transform transform = {};
  Color color = {};     ///< Multiplies the intensity.
  float intensity = 1;  ///< Candela; lux for a directional light, and nits for an area light.
  float range = 0;      ///< Metres. 0: the distance at which the light falls to the scene's cutoff.
  float innerCone = 0;  ///< Half angles in radians, 0 <= inner <= outer <= pi / 2.
  float outerCone = std::numbers::pi_v<float> / 4;
  bool enabled = true;
  bool castsShadow = true;
  float shadowPriority = 1;  ///< Scales the resolution that the light's shadow asks for.
  float sourceRadius = 0;    ///< Metres, or radians for a directional light. It widens penumbrae and highlights.
  float fogScale = 1;        ///< Scales its light in fog, and not on surfaces.
  /// Of an area light, in metres. A rectangle has x by y along those axes. A tube is x long, along that axis, and y
  /// across. A disc and a sphere are x across.
  Vec2 size{1, 1};
};

}  // namespace sconce
