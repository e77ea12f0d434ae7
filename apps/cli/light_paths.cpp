#include "light_paths.hpp"

#include <algorithm>
#include <cmath>

namespace sconce::cli {

std::optional<RayHit> firstHit(const Scene& scene, Ray ray, float metres,
                               const std::function<bool(const Instance&)>& counts) {
  constexpr int kMostLayers = 64;
  const Vec3 along = ray.direction * (1 / std::hypot(ray.direction.x, ray.direction.y, ray.direction.z));
  float gone = 0;
  for (int layer = 0; layer < kMostLayers && gone < metres; ++layer) {
    std::optional<RayHit> hit = scene.raycast({ray.origin + along * gone, along}, metres - gone);
    if (!hit) break;
    hit->distance += gone;
    if (counts(hit->instance)) return hit;
    gone = hit->distance + 1e-4F + 1e-6F * std::hypot(hit->position.x, hit->position.y, hit->position.z);
  }
  return std::nullopt;
}

std::optional<RayHit> firstBlocker(const Scene& scene, const Ray& ray, float metres) {
  return firstHit(scene, ray, metres, [](const Instance& instance) {
    const Surface surface = instance.material().surface();
    return instance.castsShadow() && surface.alphaMode < AlphaMode::kBlend && surface.transmission == 0;
  });
}

bool isShown(Node node) {
  while (node.valid() && node.visible()) node = node.parent();
  return !node.valid();
}

float candelaOf(const LightDesc& light) {
  if (!isAreaLight(light.type)) return light.intensity;
  return light.intensity * light.size.x *
         (isRound(light.type) ? light.size.x * std::numbers::pi_v<float> / 4 : light.size.y);
}

const char* wordFor(LightType type) {
  return std::array{"point", "spot", "sun", "rectangle", "disc", "tube", "sphere"}.at(static_cast<std::size_t>(type));
}

const char* unitOf(LightType type) {
  return type == LightType::kDirectional ? "lux" : isAreaLight(type) ? "nits" : "cd";
}

}  // namespace sconce::cli
