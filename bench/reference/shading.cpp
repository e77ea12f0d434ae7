#include "shading.hpp"

#include <algorithm>
#include <cmath>

namespace trace {

using glm::vec3;

Reflectance reflectanceOf(const Surface& surface, vec3 toEye, vec3 half) {
  const float schlick = std::pow(std::max(1 - std::abs(glm::dot(toEye, half)), 0.0F), 5.0F);
  const float dielectric = 0.04F + 0.96F * schlick;
  return {surface.color / kPi * (1 - dielectric) * (1 - surface.metallic),
          glm::mix(vec3(dielectric), glm::mix(surface.color, vec3(1), schlick), surface.metallic),
          std::pow(std::max(surface.roughness, 0.03F), 4.0F)};
}

float smithTerm(float cosine, float alphaSquared) {
  return std::sqrt(cosine * cosine * (1 - alphaSquared) + alphaSquared);
}

Offer arrivalOf(const Light& light, vec3 point) {
  const vec3 offset = light.directional ? -light.direction : light.position - point;
  const float d2 = glm::dot(offset, offset), r2 = light.range * light.range;
  if (d2 >= r2) return {};
  const vec3 toLight = offset / std::sqrt(d2);
  const float cone = glm::clamp(-glm::dot(toLight, light.direction) * light.coneScale + light.coneOffset, 0.0F, 1.0F);
  return {light.intensity * cone * cone * (1 - (d2 / r2) * (d2 / r2)) / d2, toLight,
          light.directional ? kFar : std::sqrt(d2)};
}

Offer offerOf(const Light& light, const Surface& surface, vec3 toEye) {
  const auto [lux, toLight, distance] = arrivalOf(light, surface.position);
  if (glm::dot(surface.normal, toLight) <= 0) return {};
  const vec3 half = glm::normalize(toEye + toLight);
  const auto [diffuse, fresnel, a2] = reflectanceOf(surface, toEye, half);
  const float nl = glm::dot(surface.normal, toLight), nv = std::abs(glm::dot(surface.normal, toEye));
  const float nh = glm::dot(surface.normal, half), d = nh * nh * (a2 - 1) + 1;
  const float visibility = 0.5F / (nl * smithTerm(nv, a2) + nv * smithTerm(nl, a2));
  return {lux * nl * (diffuse + fresnel * visibility * a2 / (kPi * d * d)), toLight, distance};
}

vec3 directLight(const World& world, const Surface& surface, vec3 toEye, bool shadows) {
  vec3 radiance(0);
  for (const Light& light : world.lights()) {
    const Offer offer = offerOf(light, surface, toEye);
    if (offer.radiance == vec3(0)) continue;
    if (!shadows || !world.caster().blocked(above(surface), offer.toLight, offer.distance)) radiance += offer.radiance;
  }
  return radiance;
}

}  // namespace trace
