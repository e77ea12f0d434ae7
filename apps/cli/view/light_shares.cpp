#include "light_shares.hpp"

#include <algorithm>

#include "light_units.hpp"
#include "scene_queries.hpp"
#include "vectors.hpp"

namespace sconce::cli {
namespace {

struct Receiver {
  const Scene& scene;
  glm::vec3 position, normal;

  /// The cosine towards a light, or 0 in its shadow.
  [[nodiscard]] float exposureTo(const Light& light, glm::vec3 towards, float metres) const {
    const float cosine = glm::dot(normal, towards), lift = 1e-3F + 1e-6F * glm::length(position);
    if (!(cosine > 0)) return 0;
    return light.castsShadow() &&
                   firstBlocker(scene, {fromGlm(position + normal * lift), fromGlm(towards)}, metres - 2 * lift)
               ? 0
               : cosine;
  }
};

/// Angular attenuation: the share of its candela that a lamp sends that way. Cones are those of KHR_lights_punctual.
float spreadOf(const LightDesc& light, const Mat4& world, glm::vec3 away) {
  const float cosine = glm::dot(forwardOf(world), away);
  if (light.type == LightType::kRectangle || light.type == LightType::kDisc) return std::max(cosine, 0.F);
  if (light.type == LightType::kTube) return glm::length(glm::cross(axisOf(world, 0), away));
  if (light.type != LightType::kSpot) return 1;
  const float outer = std::cos(light.outerCone);
  const float ramp = std::clamp((cosine - outer) / std::max(std::cos(light.innerCone) - outer, 1e-3F), 0.F, 1.F);
  return ramp * ramp;
}

float luxFrom(const Light& light, const Receiver& receiver) {
  LightDesc desc = light.desc();
  const Mat4 world = light.worldMatrix();
  desc.intensity =
      light.currentIntensity() * (0.2126F * desc.color.r + 0.7152F * desc.color.g + 0.0722F * desc.color.b);
  if (desc.type == LightType::kDirectional)
    return desc.intensity * receiver.exposureTo(light, -forwardOf(world), std::numeric_limits<float>::infinity());

  // An area light counts as a grid of points.
  const int side = isAreaLight(desc.type) ? 4 : 1;
  const glm::vec2 extent = isRound(desc.type) ? glm::vec2(0.886F * desc.size.x) : glm::vec2(desc.size.x, desc.size.y);
  float sum = 0;
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const glm::vec2 at = ((glm::vec2(column, row) + 0.5F) / static_cast<float>(side) - 0.5F) * extent;
      const glm::vec3 offset =
          toGlm(light.worldPosition()) + axisOf(world, 0) * at.x + axisOf(world, 1) * at.y - receiver.position;
      const float metres = std::max(glm::length(offset), 1e-4F);
      const float reach =
          std::clamp(1 - std::pow(metres / light.range(), 4.F), 0.F, 1.F) * spreadOf(desc, world, -offset / metres);
      if (reach > 0) sum += reach * receiver.exposureTo(light, offset / metres, metres) / (metres * metres);
    }
  }
  return candelaOf(desc) * sum / static_cast<float>(side * side);
}

}  // namespace

std::vector<LightShare> lightsReaching(const Scene& scene, Vec3 position, Vec3 normal) {
  std::vector<Light> lights = scene.query(Sphere{position, 0}).lights;
  for (const Light& light : scene.lights()) {
    if (light.type() == LightType::kDirectional && light.enabled() && isShown(light.node())) lights.push_back(light);
  }
  std::vector<LightShare> shares;
  float total = 0;
  for (const Light& light : lights) {
    const float lux = luxFrom(light, {scene, toGlm(position), toGlm(normal)});
    if (lux > 0) shares.push_back({light, lux});
    total += lux;
  }
  for (LightShare& light : shares) light.share = light.lux / total;
  std::ranges::sort(shares, std::greater(), &LightShare::lux);
  return shares;
}

}  // namespace sconce::cli
