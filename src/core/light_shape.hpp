#pragma once

#include <numbers>

#include <glm/vec3.hpp>

#include <sconce/light_desc.hpp>

namespace sconce {

/// The half size of the box around an area light, along its own axes. 0 for another light.
inline glm::vec3 halfSizeOf(const LightDesc& light) {
  const float x = light.size.x / 2, y = light.size.y / 2;
  switch (light.type) {
    case LightType::kRectangle:
      return {x, y, 0};
    case LightType::kDisc:
      return {x, x, 0};
    case LightType::kTube:
      return {x, y, y};
    case LightType::kSphere:
      return {x, x, x};
    default:
      return {0, 0, 0};
  }
}

inline bool isRound(LightType type) { return type == LightType::kDisc || type == LightType::kSphere; }

/// Candela per unit of intensity, in the brightest direction: for an area light, its projected area in square metres.
inline float candelaPerUnit(const LightDesc& light) {
  if (!isAreaLight(light.type)) return 1;
  return light.size.x * (isRound(light.type) ? light.size.x * std::numbers::pi_v<float> / 4 : light.size.y);
}

}  // namespace sconce
