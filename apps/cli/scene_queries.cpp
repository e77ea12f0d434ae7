#include "scene_queries.hpp"

#include <algorithm>
#include <cmath>

namespace sconce::cli {

std::optional<RayHit> firstHit(const Scene& scene, Ray ray, float metres,
                               const std::function<bool(const Instance&)>& counts) {
  constexpr int kMaxLayers = 64;
  const Vec3 along = ray.direction * (1 / std::hypot(ray.direction.x, ray.direction.y, ray.direction.z));
  float gone = 0;
  for (int layer = 0; layer < kMaxLayers && gone < metres; ++layer) {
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

}  // namespace sconce::cli
