#include "gpu/support/ray_tracing.hpp"

#include "gpu/support/formulas.hpp"

namespace sconce::test {
namespace {

bool blocked(const Scene& scene, const LightDesc& light, const RayHit& hit) {
  const bool behind = glm::dot(toGlm(hit.normal), towardsLight(light, toGlm(hit.position))) < 0;
  const Vec3 start = hit.position + hit.normal * (behind ? -1e-3F : 1e-3F);
  const float distance =
      light.type == LightType::kDirectional ? 1e6F : glm::distance(toGlm(start), toGlm(light.transform.position));
  return light.castsShadow && scene.raycast({start, fromGlm(towardsLight(light, toGlm(start)))}, distance);
}

}  // namespace

HdrImage traceRays(const Scene& scene, const Camera& camera, Size size) {
  std::vector<LightDesc> lights;
  for (const Light& light : scene.lights()) lights.push_back(light.desc());
  HdrImage image{size};
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const Ray ray = camera.rayThrough({x + 0.5F, y + 0.5F}, size);
      glm::vec3 sum(0);
      if (const std::optional<RayHit> hit = scene.raycast(ray)) {
        const Surface surface = hit->instance.material().surface();
        for (const LightDesc& light : lights) {
          const glm::vec3 radiance = expectedRadiance(surface, light, hit->position, hit->normal, ray.direction * -1);
          if (radiance != glm::vec3(0) && !blocked(scene, light, *hit)) sum += radiance;
        }
      }
      image.rgb.insert(image.rgb.end(), {sum.r, sum.g, sum.b});
    }
  }
  return image;
}

testing::AssertionResult sameButForEdges(const HdrImage& actual, const HdrImage& truth, int slack) {
  const auto [width, height] = truth.size;
  const float faint = 0.002F * meanOf(truth);
  HdrImage allowed = actual;
  for (int i = 0; i < 3 * width * height; ++i) {
    const int x = i / 3 % width, y = i / 3 / width;
    // Nothing is known of the edges that lie outside the picture.
    if (x < slack || y < slack || x >= width - slack || y >= height - slack) continue;
    float low = truth.rgb[i], high = low;
    for (int down = -slack; down <= slack; ++down) {
      for (int right = -slack; right <= slack; ++right) {
        const float value = truth.rgb[i + 3 * (down * width + right)];
        low = std::min(low, value);
        high = std::max(high, value);
      }
    }
    allowed.rgb[i] = std::clamp(actual.rgb[i], 0.98F * low - faint, 1.02F * high + faint);
  }
  return samePicture(actual, allowed);
}

float relativeError(const HdrImage& actual, const HdrImage& truth) {
  HdrImage difference = truth;
  for (std::size_t i = 0; i < truth.rgb.size(); ++i) difference.rgb[i] = std::abs(actual.rgb[i] - truth.rgb[i]);
  return meanOf(difference) / meanOf(truth);
}

}  // namespace sconce::test
