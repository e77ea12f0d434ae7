#include "render/shading/panorama.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/parallel_for.hpp"

namespace sconce::render {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;

/// The angle from +Y of the middle of a row.
float polarAngle(std::size_t row, uint32_t rows) { return kPi * (static_cast<float>(row) + 0.5F) / rows; }

/// Calls `visit` with each of `from` cells that cell `index` of `to` overlaps, and the length of the overlap.
template <class Visit>
void forEachOverlap(std::size_t index, uint32_t to, uint32_t from, Visit visit) {
  const std::size_t start = index * from, end = start + from;
  for (std::size_t cell = start / to; cell * to < end; ++cell) {
    visit(cell, static_cast<float>(std::min(end, (cell + 1) * to) - std::max(start, cell * to)));
  }
}

/// Up to a factor, for light at an angle with this cosine from the normal and the view.
float lobe(float cosine, float alpha) {
  const float spread = glm::mix(alpha * alpha, 1.F, 0.5F - 0.5F * cosine);
  return std::max(cosine, 0.F) / (spread * spread);
}

}  // namespace

Panorama resampled(const HdrImage& image, uvec2 size) {
  const uvec2 from(image.size.width, image.size.height);
  Panorama result{size, std::vector<vec3>(std::size_t{size.x} * size.y)};
  parallelFor(size.y, [&](std::size_t y) {
    std::vector<glm::dvec3> sums(size.x, glm::dvec3(0));
    double total = 0;
    forEachOverlap(y, size.y, from.y, [&](std::size_t row, float height) {
      const double weight = height * std::sin(polarAngle(row, from.y));
      total += weight * from.x;
      for (std::size_t x = 0; x < size.x; ++x) {
        forEachOverlap(x, size.x, from.x, [&](std::size_t column, float width) {
          const float* rgb = &image.rgb[3 * (row * from.x + column)];
          sums[x] += glm::dvec3(rgb[0], rgb[1], rgb[2]) * (weight * width);
        });
      }
    });
    for (std::size_t x = 0; x < size.x; ++x) result.texels[y * size.x + x] = sums[x] / total;
  });
  return result;
}

Panorama blurred(const Panorama& sharp, float alpha) {
  const std::size_t width = sharp.size.x, height = sharp.size.y;
  const float least = 1e-4F * lobe(1, alpha);  // The tail below this holds a hundredth of the lobe.
  std::vector<float> turnCosines(width);
  for (std::size_t x = 0; x < width; ++x) turnCosines[x] = std::cos(2 * kPi * x / width);

  Panorama result{sharp.size, std::vector<vec3>(sharp.texels.size(), vec3(0))};
  // All texels of a row have the same weights, shifted.
  parallelFor(height, [&](std::size_t y) {
    vec3* sums = &result.texels[y * width];
    const float angle = polarAngle(y, height);
    float total = 0;
    for (std::size_t row = 0; row < height; ++row) {
      const vec3* source = &sharp.texels[row * width];
      const float sine = std::sin(polarAngle(row, height));
      const float along = std::cos(angle) * std::cos(polarAngle(row, height)), across = std::sin(angle) * sine;
      for (std::size_t shift = 0; shift < width; ++shift) {
        const float weight = (lobe(along + across * turnCosines[shift], alpha) - least) * sine;
        if (weight <= 0) continue;
        total += weight;
        for (std::size_t x = 0; x < width - shift; ++x) sums[x] += weight * source[x + shift];
        for (std::size_t x = 0; x < shift; ++x) sums[width - shift + x] += weight * source[x];
      }
    }
    for (std::size_t x = 0; x < width; ++x) sums[x] /= total;
  });
  return result;
}

Panorama enlarged(const Panorama& small, uvec2 size) {
  const ivec2 from(small.size);
  const auto at = [&](int x, int y) {
    return small.texels[std::clamp(y, 0, from.y - 1) * from.x + (x + from.x) % from.x];
  };
  Panorama result{size, {}};
  for (uint32_t y = 0; y < size.y; ++y) {
    for (uint32_t x = 0; x < size.x; ++x) {
      const vec2 point = (vec2(x, y) + 0.5F) * vec2(from) / vec2(size) - 0.5F, part = glm::fract(point);
      const ivec2 first(glm::floor(point));
      const auto inRow = [&](int row) { return glm::mix(at(first.x, row), at(first.x + 1, row), part.x); };
      result.texels.push_back(glm::mix(inRow(first.y), inRow(first.y + 1), part.y));
    }
  }
  return result;
}

}  // namespace sconce::render
