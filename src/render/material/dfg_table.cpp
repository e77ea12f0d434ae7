#include "render/material/dfg_table.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace sconce::render {
namespace {

constexpr int kSamples = 128;

/// Evenly spread over the unit disc.
const std::array<vec2, kSamples>& discPoints() {
  static const std::array<vec2, kSamples> kPoints = [] {
    std::array<vec2, kSamples> points{};
    for (int i = 0; i < kSamples; ++i) {
      const float angle = 2 * std::numbers::pi_v<float> * std::numbers::phi_v<float> * i;
      points[i] = std::sqrt((i + 0.5F) / kSamples) * vec2(std::cos(angle), std::sin(angle));
    }
    return points;
  }();
  return kPoints;
}

/// One visible normal's share: Dupuy and Benyoub, "Sampling Visible GGX Normals with Spherical Caps".
vec2 ggxSample(const vec3& view, float alpha, vec2 disc) {
  const vec3 stretch(alpha, alpha, 1), stretched = glm::normalize(view * stretch);
  const float z = 1 - glm::dot(disc, disc) * (1 + stretched.z);
  const vec3 halfway = glm::normalize((vec3(glm::normalize(disc) * std::sqrt(1 - z * z), z) + stretched) * stretch);
  const float lightCosine = glm::reflect(-view, halfway).z;
  if (lightCosine <= 0) return vec2(0);
  const auto masking = [&](float cosine) { return std::sqrt(glm::mix(cosine * cosine, 1.F, alpha * alpha)) / cosine; };
  const float grazing = 1 - glm::dot(view, halfway), fresnel = grazing * grazing * grazing * grazing * grazing;
  return vec2(1 - fresnel, fresnel) * (1 + masking(view.z)) / (masking(view.z) + masking(lightCosine));
}

float sheenSample(const vec3& view, float alpha, vec2 disc) {
  const vec3 light(disc, std::sqrt(1 - glm::dot(disc, disc))), halfway = glm::normalize(light + view);
  const float fibres = (2 + 1 / alpha) * std::pow(std::max(1 - halfway.z * halfway.z, 0.F), 0.5F / alpha);
  return fibres / (8 * (light.z + view.z - light.z * view.z));
}

}  // namespace

vec3 dfgTerms(float viewCosine, float roughness) {
  const float cosine = std::max(viewCosine, 1e-3F), alpha = std::max(roughness * roughness, 1e-3F);
  const vec3 view(std::sqrt(1 - cosine * cosine), 0, cosine);
  vec3 sum(0);
  for (const vec2& point : discPoints()) {
    sum += vec3(ggxSample(view, alpha, point), sheenSample(view, std::max(alpha, 0.01F), point));
  }
  return glm::min(sum / static_cast<float>(kSamples), 1.F);
}

}  // namespace sconce::render
