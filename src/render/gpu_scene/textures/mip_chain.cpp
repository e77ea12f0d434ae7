#include "render/gpu_scene/textures/mip_chain.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <glm/gtc/color_space.hpp>

#include "core/parallel_for.hpp"

namespace sconce::render {
namespace {

/// Between bytes and linear values, by tables.
class ByteCoding {
 public:
  explicit ByteCoding(bool srgb) {
    for (std::size_t i = 0; i < decoded_.size(); ++i) {
      const vec3 value(static_cast<float>(i) / 255);
      decoded_[i] = (srgb ? glm::convertSRGBToLinear(value) : value).r;
    }
    for (std::size_t i = 0; i < encoded_.size(); ++i) {
      const vec3 value(static_cast<float>(i) / kSteps);
      encoded_[i] = static_cast<uint8_t>(std::lround(255 * (srgb ? glm::convertLinearToSRGB(value) : value).r));
    }
  }

  [[nodiscard]] float decode(uint8_t byte) const { return decoded_[byte]; }
  [[nodiscard]] uint8_t encode(float value) const { return encoded_[static_cast<int>(2 * kSteps * value + 1) / 2]; }

 private:
  static constexpr int kSteps = 255 * 64;  // Five to the darkest step of sRGB.
  std::array<float, 256> decoded_{};
  std::array<uint8_t, kSteps + 1> encoded_{};
};

const ByteCoding& byteCoding(bool srgb) {
  static const ByteCoding kLinear(false), kSrgb(true);
  return srgb ? kSrgb : kLinear;
}

/// The shares that texels 2i, 2i + 1 and 2i + 2 of a line have in texel i of its half.
vec3 halvingWeights(uint32_t index, uint32_t length) {
  if (length == 1) return {1, 0, 0};
  const uint32_t half = length / 2;
  return length % 2 == 0 ? vec3(0.5F, 0.5F, 0) : vec3(half - index, half, index + 1) / static_cast<float>(length);
}

void halveRows(const MipChain::Level& fine, bool srgb, uint32_t firstRow, uint32_t endRow, uint8_t* coarse) {
  const ByteCoding &color = byteCoding(srgb), &alpha = byteCoding(false);
  const uint32_t width = mipSize(fine.size, 1).x;
  std::vector<vec4> line(fine.size.x + 2);
  for (uint32_t y = firstRow; y < endRow; ++y) {
    std::ranges::fill(line, vec4(0));
    const vec3 rows = halvingWeights(y, fine.size.y);
    for (int row = 0; row < 3 && rows[row] > 0; ++row) {
      const uint8_t* in = fine.rgba + std::size_t{4} * fine.size.x * (2 * y + row);
      const float weight = rows[row];
      for (uint32_t x = 0; x < fine.size.x; ++x, in += 4)
        line[x] += weight * vec4(color.decode(in[0]), color.decode(in[1]), color.decode(in[2]), alpha.decode(in[3]));
    }
    uint8_t* out = coarse + std::size_t{4} * width * y;
    for (uint32_t x = 0; x < width; ++x, out += 4) {
      const vec3 columns = halvingWeights(x, fine.size.x);
      const vec4 mean = columns.x * line[2 * x] + columns.y * line[2 * x + 1] + columns.z * line[2 * x + 2];
      out[0] = color.encode(mean.r);
      out[1] = color.encode(mean.g);
      out[2] = color.encode(mean.b);
      out[3] = alpha.encode(mean.a);
    }
  }
}

}  // namespace

MipChain::MipChain(const Image& image, bool srgb)
    : levels_{{{image.size.width, image.size.height}, image.rgba.data()}} {
  constexpr uint32_t kBandRows = 256;  // Small levels are not worth a thread.
  while (levels_.back().size != uvec2(1)) {
    const Level fine = levels_.back();
    const uvec2 size = mipSize(fine.size, 1);
    uint8_t* texels = smaller_.emplace_back(std::size_t{4} * size.x * size.y).data();
    parallelFor((size.y + kBandRows - 1) / kBandRows, [&](std::size_t band) {
      const auto first = static_cast<uint32_t>(band * kBandRows);
      halveRows(fine, srgb, first, std::min(first + kBandRows, size.y), texels);
    });
    levels_.push_back({size, texels});
  }
}

}  // namespace sconce::render
