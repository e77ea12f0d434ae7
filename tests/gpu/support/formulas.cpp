#include "gpu/support/formulas.hpp"

#include <algorithm>

namespace sconce::test {
namespace {

glm::vec3 axisOf(const LightDesc& light) { return toGlm(light.transform.rotation) * glm::vec3(0, 0, -1); }

glm::vec3 channels(Color color) { return {color.r, color.g, color.b}; }

}  // namespace

glm::vec3 towardsLight(const LightDesc& light, glm::vec3 point) {
  return light.type == LightType::kDirectional ? -axisOf(light)
                                               : glm::normalize(toGlm(light.transform.position) - point);
}

float illuminance(const LightDesc& light, glm::vec3 point) {
  if (light.type == LightType::kDirectional) return light.intensity;
  const float distance = glm::distance(toGlm(light.transform.position), point);
  const float window = light.range > 0 ? std::clamp(1 - std::pow(distance / light.range, 4.F), 0.F, 1.F) : 1;
  const float lux = light.intensity * window / (distance * distance);
  if (light.type == LightType::kPoint) return lux;
  const float scale = 1 / std::max(0.001F, std::cos(light.innerCone) - std::cos(light.outerCone));
  const float cosine = -glm::dot(axisOf(light), towardsLight(light, point));
  const float cone = std::clamp((cosine - std::cos(light.outerCone)) * scale, 0.F, 1.F);
  return lux * cone * cone;
}

glm::vec3 brdf(const Surface& surface, glm::vec3 normal, glm::vec3 toLight, glm::vec3 toEye) {
  constexpr float kPi = std::numbers::pi_v<float>;
  const glm::vec3 half = glm::normalize(toLight + toEye), color = channels(surface.baseColor);
  const float nl = std::abs(glm::dot(normal, toLight)), nv = std::abs(glm::dot(normal, toEye));
  const float nh = glm::dot(normal, half), a2 = std::pow(surface.roughness, 4.F);
  const float distribution = a2 / (kPi * std::pow(nh * nh * (a2 - 1) + 1, 2.F));
  const float visibility = 0.5F / (nv * std::sqrt(a2 + (1 - a2) * nl * nl) + nl * std::sqrt(a2 + (1 - a2) * nv * nv));
  const glm::vec3 specular(distribution * visibility);
  const float schlick = std::pow(1 - std::abs(glm::dot(toEye, half)), 5.F);
  const float f0 = std::pow((surface.ior - 1) / (surface.ior + 1), 2.F);
  const glm::vec3 dielectric = glm::mix(color / kPi, specular, surface.specular * (f0 + (1 - f0) * schlick));
  return glm::mix(dielectric, specular * (color + (1.F - color) * schlick), surface.metallic);
}

glm::vec3 expectedRadiance(const Surface& surface, const LightDesc& light, Vec3 point, Vec3 normal, Vec3 toEye) {
  const glm::vec3 toLight = towardsLight(light, toGlm(point)), unitNormal = glm::normalize(toGlm(normal));
  const float cosine = glm::dot(unitNormal, toLight);
  if (cosine <= 0) return glm::vec3(0);
  return channels(light.color) * illuminance(light, toGlm(point)) * cosine *
         brdf(surface, unitNormal, toLight, glm::normalize(toGlm(toEye)));
}

}  // namespace sconce::test
