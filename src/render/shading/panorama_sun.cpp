#include "render/shading/panorama_sun.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace sconce::render {
namespace {

constexpr double kHalfTurn = std::numbers::pi;

struct SkyTexel {
  float* rgb;
  glm::dvec3 direction;
  double solidAngle;

  [[nodiscard]] double brightness() const { return (rgb[0] + rgb[1] + rgb[2]) / 3.0; }
};

template <class Visit>
void forEachTexel(HdrImage& image, Visit visit) {
  const auto [width, height] = image.size;
  std::vector<glm::dvec2> columns(width);
  for (int x = 0; x < width; ++x) {
    const double around = 2 * kHalfTurn * ((x + 0.5) / width - 0.5);
    columns[x] = {std::cos(around), std::sin(around)};
  }
  for (int y = 0; y < height; ++y) {
    const double polar = kHalfTurn * (y + 0.5) / height, sine = std::sin(polar), cosine = std::cos(polar);
    for (int x = 0; x < width; ++x) {
      visit(SkyTexel{&image.rgb[3 * (static_cast<std::size_t>(y) * width + x)],
                     {sine * columns[x].x, cosine, sine * columns[x].y},
                     2 * kHalfTurn * kHalfTurn * sine / width / height});
    }
  }
}

}  // namespace

std::optional<PanoramaSun> takeSun(HdrImage& panorama) {
  constexpr double kMinContrast = 20, kMinShare = 0.05, kSunRadius = 0.0047;
  double peak = 0, all = 0;
  glm::dvec3 axis(0, 1, 0);
  forEachTexel(panorama, [&](const SkyTexel& texel) {
    all += texel.brightness() * texel.solidAngle;
    if (texel.brightness() <= peak) return;
    peak = texel.brightness();
    axis = texel.direction;
  });

  const double texelAngle = kHalfTurn / panorama.size.height, reach = std::max(0.07, 1.5 * texelAngle);
  const double inner = std::cos(reach), outer = std::cos(2 * reach);
  std::vector<SkyTexel> disc;
  glm::dvec2 ring(0);
  forEachTexel(panorama, [&](const SkyTexel& texel) {
    const double cosine = glm::dot(texel.direction, axis);
    if (cosine > inner) disc.push_back(texel);
    if (cosine <= inner && cosine > outer) ring += glm::dvec2(texel.brightness(), 1) * texel.solidAngle;
  });
  if (ring.y == 0 || peak <= kMinContrast * ring.x / ring.y) return std::nullopt;

  const double glow = 3 * ring.x / ring.y;
  const auto excessOf = [&](const SkyTexel& texel) {
    return texel.brightness() > glow ? 1 - glow / texel.brightness() : 0;
  };
  glm::dvec3 lux(0), moment(0);
  for (const SkyTexel& texel : disc) {
    const double weight = excessOf(texel) * texel.solidAngle;
    lux += glm::dvec3(texel.rgb[0], texel.rgb[1], texel.rgb[2]) * weight;
    moment += texel.direction * (texel.brightness() * weight);
  }
  const double mean = (lux.r + lux.g + lux.b) / 3;
  if (mean < kMinShare * all) return std::nullopt;
  for (const SkyTexel& texel : disc) {
    const auto kept = static_cast<float>(1 - excessOf(texel));
    std::for_each_n(texel.rgb, 3, [&](float& value) { value *= kept; });
  }
  // The mean cosine over a disc is 1 less a quarter of its radius squared.
  const double radius = 2 * std::sqrt(std::max(1 - glm::length(moment) / mean, 0.0));
  return PanoramaSun{glm::normalize(moment), lux, static_cast<float>(std::max(radius, kSunRadius))};
}

}  // namespace sconce::render
