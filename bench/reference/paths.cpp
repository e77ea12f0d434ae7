#include "paths.hpp"

#include <algorithm>
#include <cmath>

namespace trace {
namespace {

using glm::vec3;

constexpr float kCellMetres = 2;

glm::ivec3 cellOf(vec3 point) { return glm::floor(point / kCellMetres); }
std::int64_t keyOf(glm::ivec3 cell) { return (std::int64_t{cell.x} * (1 << 21) + cell.y) * (1 << 21) + cell.z; }
float sumOf(vec3 color) { return color.r + color.g + color.b; }

/// Keeps one of many offers, with a chance in proportion to its light, and casts one shadow ray for all.
class Reservoir {
 public:
  void add(const Offer& offer, Random& random) {
    const float weight = sumOf(offer.radiance);
    total_ += weight;
    if (weight > 0 && random() * total_ <= weight) kept_ = offer;
  }

  [[nodiscard]] vec3 resolve(const World& world, vec3 air) const {
    const bool seen = total_ > 0 && !world.caster().blocked(air, kept_.toLight, kept_.distance);
    return seen ? kept_.radiance * total_ / sumOf(kept_.radiance) : vec3(0);
  }

 private:
  float total_ = 0;
  Offer kept_;
};

/// On the part of the unit sphere whose height along `axis` is above `lowest`.
vec3 onCap(vec3 axis, float lowest, Random& random) {
  const float height = glm::mix(lowest, 1.0F, random()), angle = 2 * kPi * random();
  const vec3 side = glm::normalize(glm::cross(axis, std::abs(axis.x) < 0.5F ? vec3(1, 0, 0) : vec3(0, 1, 0)));
  const float radius = std::sqrt(std::max(1 - height * height, 0.0F));
  return radius * (std::cos(angle) * side + std::sin(angle) * glm::cross(axis, side)) + height * axis;
}

/// Dupuy and Benyoub, "Sampling Visible GGX Normals with Spherical Caps".
vec3 visibleNormal(vec3 normal, vec3 toEye, float alpha, Random& random) {
  const auto stretched = [&](vec3 v) { return glm::normalize(glm::mix(normal * glm::dot(normal, v), v, alpha)); };
  const vec3 view = stretched(toEye);
  return stretched(view + onCap(normal, -glm::dot(view, normal), random));
}

struct Scattering {
  vec3 direction, weight;
  bool specular;
};

std::optional<Scattering> scatter(const Surface& surface, vec3 toEye, Random& random) {
  const float nv = glm::dot(surface.normal, toEye);
  if (nv <= 0) return std::nullopt;
  const Reflectance level = reflectanceOf(surface, toEye, surface.normal);
  const float chance = glm::clamp(sumOf(level.fresnel) / (sumOf(level.fresnel + level.diffuse * kPi) + 1e-9F), 0.1F,
                                  surface.metallic < 1 ? 0.9F : 1.0F);
  const bool specular = random() < chance;
  const vec3 next =
      specular ? glm::reflect(-toEye, visibleNormal(surface.normal, toEye, std::sqrt(level.alphaSquared), random))
               : glm::normalize(surface.normal * 1.0001F + onCap(surface.normal, -1, random));
  const float nl = glm::dot(surface.normal, next);
  if (nl <= 0 || glm::dot(surface.faceNormal, next) <= 0) return std::nullopt;
  const auto [diffuse, fresnel, a2] = reflectanceOf(surface, toEye, glm::normalize(toEye + next));
  const float unmasked = nl * (nv + smithTerm(nv, a2)) / (nl * smithTerm(nv, a2) + nv * smithTerm(nl, a2));
  return Scattering{next, specular ? fresnel * unmasked / chance : diffuse * kPi / (1 - chance), specular};
}

}  // namespace

LightGrid::LightGrid(const std::vector<Light>& lights) {
  const auto isWide = [](const Light& light) { return light.directional || light.range > 8 * kCellMetres; };
  for (const Light& light : lights) {
    if (isWide(light)) everywhere_.push_back(&light);
  }
  for (const Light& light : lights) {
    if (isWide(light)) continue;
    const glm::ivec3 low = cellOf(light.position - light.range), size = cellOf(light.position + light.range) - low + 1;
    for (int i = 0; i < size.x * size.y * size.z; ++i) {
      const glm::ivec3 cell = low + glm::ivec3(i, i / size.x, i / size.x / size.y) % size;
      cells_.try_emplace(keyOf(cell), everywhere_).first->second.push_back(&light);
    }
  }
}

const std::vector<const Light*>& LightGrid::near(vec3 point) const {
  const auto found = cells_.find(keyOf(cellOf(point)));
  return found == cells_.end() ? everywhere_ : found->second;
}

vec3 Paths::sampleLights(const Surface& surface, vec3 toEye, Random& random) const {
  Reservoir lamps, suns;
  for (const Light* light : grid_.near(surface.position))
    (light->directional ? suns : lamps).add(offerOf(*light, surface, toEye), random);
  return lamps.resolve(world_, above(surface)) + suns.resolve(world_, above(surface));
}

vec3 Paths::sampleEmitters(const Surface& surface, vec3 toEye, Random& random) const {
  Reservoir reservoir;
  const std::size_t count = world_.emitters().size(), tries = std::min<std::size_t>(count, 32);
  for (std::size_t i = 0; i < tries; ++i) {
    const Emitter& emitter = world_.emitters()[tries == count ? i : random.below(count)];
    const float root = std::sqrt(random()), share = random();
    const vec3 offset = emitter.corner + root * glm::mix(emitter.toSecond, emitter.toThird, share) - above(surface);
    const float distance = glm::length(offset);
    const vec3 towards = offset / distance;
    const float area = -glm::dot(glm::cross(emitter.toSecond, emitter.toThird), towards) / 2;
    const float cosine = glm::dot(surface.normal, towards);
    if (cosine <= 0 || (area <= 0 && !emitter.doubleSided)) continue;
    const float solidAngle =
        std::abs(area) / (distance * distance) * static_cast<float>(count) / static_cast<float>(tries);
    const vec3 diffuse = reflectanceOf(surface, toEye, glm::normalize(toEye + towards)).diffuse;
    reservoir.add({emitter.radiance * solidAngle * cosine * diffuse, towards, distance - 1e-3F}, random);
  }
  return reservoir.resolve(world_, above(surface));
}

vec3 Paths::scatteredLight(const Fog& fog, vec3 eye, vec3 direction, float metres, float share, Random& random) const {
  const float opacity = -std::expm1(-fog.density * metres), g = fog.anisotropy;
  const vec3 point = eye - direction * (std::log1p(-share * opacity) / fog.density);
  Reservoir lamps, suns;
  for (const Light* light : grid_.near(point)) {
    Offer offer = arrivalOf(*light, point);
    offer.radiance *= (1 - g * g) / (4 * kPi * std::pow(1 + g * g - 2 * g * glm::dot(direction, offer.toLight), 1.5F));
    (light->directional ? suns : lamps).add(offer, random);
  }
  return opacity * (lamps.resolve(world_, point) + suns.resolve(world_, point));
}

vec3 Paths::indirectLight(Surface surface, vec3 toEye, Random& random) const {
  vec3 radiance(0), weight(1);
  float leastRoughness = 0;  // Raised after a diffuse bounce, which blurs caustics in place of leaving fireflies.
  for (int bounce = 0; bounce < bounces_; ++bounce) {
    radiance += weight * sampleEmitters(surface, toEye, random);
    const std::optional<Scattering> next = scatter(surface, toEye, random);
    if (!next) break;
    weight *= next->weight;
    const std::optional<Surface> hit = world_.firstSurface(above(surface), next->direction);
    if (!hit) return radiance + weight * skyNits_;
    if (!next->specular) leastRoughness = 0.4F;
    surface = *hit;
    surface.roughness = std::max(surface.roughness, leastRoughness);
    toEye = -next->direction;
    radiance += weight * (sampleLights(surface, toEye, random) + (next->specular ? surface.emissive : vec3(0)));
    const float survival = bounce < 2 ? 1 : std::min(sumOf(weight), 1.0F);
    if (random() >= survival) break;
    weight /= survival;
  }
  return radiance;
}

}  // namespace trace
