#pragma once

#include <numbers>

#include "world.hpp"

// Direct light, by glTF 2.0 appendix B and KHR_lights_punctual.

namespace trace {

inline constexpr float kPi = std::numbers::pi_v<float>;

/// The two parts of a surface's reflection, for one half vector.
struct Reflectance {
  glm::vec3 diffuse;
  glm::vec3 fresnel;  ///< Scales the specular lobe.
  float alphaSquared;
};

Reflectance reflectanceOf(const Surface& surface, glm::vec3 toEye, glm::vec3 half);
float smithTerm(float cosine, float alphaSquared);

/// What one light would send to the eye if nothing were in its way.
struct Offer {
  glm::vec3 radiance{0}, toLight{0};
  float distance = 0;
};

/// Its radiance is the lux on a patch that faces the light.
Offer arrivalOf(const Light& light, glm::vec3 point);
Offer offerOf(const Light& light, const Surface& surface, glm::vec3 toEye);

/// Where a surface's rays start.
inline glm::vec3 above(const Surface& surface) { return surface.position + surface.faceNormal * 1e-3F; }

glm::vec3 directLight(const World& world, const Surface& surface, glm::vec3 toEye, bool shadows);

}  // namespace trace
