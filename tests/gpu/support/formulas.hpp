#pragma once

#include <numbers>

#include <sconce/light_desc.hpp>
#include <sconce/surface.hpp>

#include "core/convert.hpp"

// Light as the glTF specification and KHR_lights_punctual write it. All vectors are in world space.

namespace sconce::test {

inline constexpr float kPi = std::numbers::pi_v<float>;

/// Reflects the same in all directions: its radiance is the illuminance over pi.
inline constexpr Surface kMatte{.roughness = 1, .specular = 0};

/// Reflects nothing: its radiance is its emission.
constexpr Surface glowing(Color nits) { return {.baseColor = {0, 0, 0}, .emissive = nits, .specular = 0}; }
constexpr Surface glowing(float nits) { return glowing({nits, nits, nits}); }

/// Of unit length.
glm::vec3 towardsLight(const LightDesc& light, glm::vec3 point);

/// Lux on a patch that faces the light. A range of 0 is infinite.
float illuminance(const LightDesc& light, glm::vec3 point);

/// How a surface lies at a point, in unit vectors.
struct SurfaceAxes {
  glm::vec3 normal;
  glm::vec3 tangent{0};  ///< The bitangent is cross(normal, tangent). Without one there is no anisotropy.
  glm::vec3 coatNormal = normal;
};

/// The BRDF times the light's cosine, which is the nits that one lux gives. It is appendix B's metallic-roughness model
/// with the extensions, for unit vectors.
glm::vec3 evaluateBrdf(const Surface& surface, const SurfaceAxes& axes, glm::vec3 toLight, glm::vec3 toEye);

/// Nits, with nothing in the light's way.
glm::vec3 expectedRadiance(const Surface& surface, const LightDesc& light, Vec3 point, Vec3 normal, Vec3 toEye);

}  // namespace sconce::test
