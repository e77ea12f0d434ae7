#include "gpu/support/formulas.hpp"

#include <algorithm>
#include <complex>

namespace sconce::test {
namespace {

glm::vec3 axisOf(const LightDesc& light) { return toGlm(light.transform.rotation) * glm::vec3(0, 0, -1); }

glm::vec3 channels(Color color) { return {color.r, color.g, color.b}; }

float largest(glm::vec3 v) { return std::max({v.r, v.g, v.b}); }
float schlickWeight(float cosine) { return std::pow(std::max(1 - std::abs(cosine), 0.F), 5.F); }

/// GGX's D and V, times the light's cosine. With no `grain` it has `across` in all directions.
float microfacets(glm::vec3 n, glm::vec3 grain, float along, float across, glm::vec3 toLight, glm::vec3 toEye) {
  const float nl = glm::dot(n, toLight), nv = std::abs(glm::dot(n, toEye));
  if (nl <= 0) return 0;
  if (grain == glm::vec3(0)) along = across;
  // The square of the part of a vector that lies in the surface, with a weight for each axis.
  const auto flat = [&](glm::vec3 v, float first, float second) {
    const float t = glm::dot(v, grain), rest = glm::length(glm::cross(n, v));
    return first * first * t * t + second * second * (rest * rest - t * t);
  };
  const glm::vec3 half = glm::normalize(toLight + toEye);
  const float spread = flat(half, 1 / along, 1 / across) + std::pow(glm::dot(n, half), 2.F);
  const float masking =
      nl * std::sqrt(flat(toEye, along, across) + nv * nv) + nv * std::sqrt(flat(toLight, along, across) + nl * nl);
  return nl / (kPi * along * across * spread * spread) * 0.5F / masking;
}

/// Wyman, Sloan and Shirley's fit of the CIE 1931 observer, by nanometres.
glm::vec3 observer(float wavelength) {
  const auto lobe = [&](float centre, float below, float above) {
    return std::exp(-0.5F * std::pow((wavelength - centre) / (wavelength < centre ? below : above), 2.F));
  };
  return {1.056F * lobe(599.8F, 37.9F, 31) + 0.362F * lobe(442, 16, 26.7F) - 0.065F * lobe(501.1F, 20.4F, 26.2F),
          0.821F * lobe(568.8F, 46.9F, 40.5F) + 0.286F * lobe(530.9F, 16.3F, 31.1F),
          1.217F * lobe(437, 11.8F, 36) + 0.681F * lobe(459, 26, 13.8F)};
}

/// Airy's formula, summed over the spectrum. As in KHR_materials_iridescence, each face reflects by Schlick's curve,
/// and the mean over all phases is white.
glm::vec3 filmReflectance(const Surface& s, glm::vec3 f0, float cosine) {
  const float film = s.iridescenceIor, inner = std::sqrt(1 - (1 - cosine * cosine) / (film * film));
  const auto amplitude = [](float from, float to, float atCosine) {
    return std::copysign(std::sqrt(glm::mix(std::pow((from - to) / (from + to), 2.F), 1.F, schlickWeight(atCosine))),
                         from - to);
  };
  const glm::mat3 rowsToRgb(3.2405F, -1.5371F, -0.4985F, -0.9693F, 1.876F, 0.0416F, 0.0556F, -0.204F, 1.0572F);
  glm::vec3 result;
  for (int channel = 0; channel < 3; ++channel) {
    const float root = std::sqrt(std::min(f0[channel], 0.9999F));
    const float top = amplitude(1, film, cosine), under = amplitude(film, (1 + root) / (1 - root), inner);
    const float mean = (top * top + under * under - 2 * std::pow(top * under, 2.F)) / (1 - std::pow(top * under, 2.F));
    glm::vec3 xyz(0), white(0);
    for (int wavelength = 390; wavelength < 730; wavelength += 10) {
      const std::complex<float> wave =
          under * std::polar(1.F, 4 * kPi * film * s.iridescenceThicknessMax * inner / wavelength);
      const glm::vec3 seen = observer(wavelength);
      xyz += seen * (std::norm((top + wave) / (1.F + top * wave)) - mean);
      white += seen;
    }
    result[channel] = std::clamp(mean + glm::dot(rowsToRgb[channel], xyz / white), 0.F, 1.F);
  }
  return result;
}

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

glm::vec3 evaluateBrdf(const Surface& s, const SurfaceAxes& axes, glm::vec3 toLight, glm::vec3 toEye) {
  const glm::vec3 n = axes.normal, color = channels(s.baseColor);
  const float nl = glm::dot(n, toLight), nv = std::abs(glm::dot(n, toEye));
  const glm::vec3 half = glm::normalize((nl > 0 ? toLight : glm::reflect(toLight, n)) + toEye);
  const float schlick = schlickWeight(glm::dot(toEye, half)), alpha = s.roughness * s.roughness;

  const glm::vec3 f0 = glm::min(std::pow((s.ior - 1) / (s.ior + 1), 2.F) * channels(s.specularColor), 1.F);
  glm::vec3 dielectric = s.specular * (f0 + (1.F - f0) * schlick), metal = color + (1.F - color) * schlick;
  if (s.iridescence > 0) {
    dielectric = glm::mix(dielectric, filmReflectance(s, s.specular * f0, nv), s.iridescence);
    metal = glm::mix(metal, filmReflectance(s, color, nv), s.iridescence);
  }
  const glm::vec3 grain =
      std::cos(s.anisotropyRotation) * axes.tangent + std::sin(s.anisotropyRotation) * glm::cross(n, axes.tangent);
  const float lobe = microfacets(n, grain, glm::mix(alpha, 1.F, s.anisotropy * s.anisotropy), alpha, toLight, toEye);
  const glm::vec3 diffuse =
      nl > 0 ? color * (1 - s.diffuseTransmission) : channels(s.diffuseTransmissionColor) * s.diffuseTransmission;
  glm::vec3 sum =
      glm::mix(diffuse / kPi * std::abs(nl) * (1 - largest(dielectric)) + dielectric * lobe, metal * lobe, s.metallic);

  // Sheen's albedo is taken as constant, and its visibility is Neubelt's.
  sum *= 1 - 0.157F * largest(channels(s.sheenColor));
  if (nl > 0 && s.sheenColor != Color{0, 0, 0}) {
    const float inverse = 1 / (s.sheenRoughness * s.sheenRoughness), sine = glm::length(glm::cross(n, half));
    sum +=
        channels(s.sheenColor) * (2 + inverse) * std::pow(sine, inverse) / (2 * kPi) * nl / (4 * (nl + nv - nl * nv));
  }
  const float coatAlpha = s.clearcoatRoughness * s.clearcoatRoughness;
  if (s.clearcoat == 0) return sum;
  return glm::mix(sum, glm::vec3(microfacets(axes.coatNormal, glm::vec3(0), coatAlpha, coatAlpha, toLight, toEye)),
                  s.clearcoat * (0.04F + 0.96F * schlickWeight(glm::dot(axes.coatNormal, toEye))));
}

glm::vec3 expectedRadiance(const Surface& surface, const LightDesc& light, Vec3 point, Vec3 normal, Vec3 toEye) {
  return channels(light.color) * illuminance(light, toGlm(point)) *
         evaluateBrdf(surface, {glm::normalize(toGlm(normal))}, towardsLight(light, toGlm(point)),
                      glm::normalize(toGlm(toEye)));
}

}  // namespace sconce::test
