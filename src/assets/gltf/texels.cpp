#include "assets/gltf/texels.hpp"

#include <array>

#include <glm/gtc/color_space.hpp>

namespace sconce::gltf {
namespace {

const std::uint8_t* bytesAt(const Image& image, std::int64_t x, std::int64_t y, Size size) {
  const auto [width, height] = image.size;
  return &image.rgba[4 * (y * height / size.height * width + x * width / size.width)];
}

}  // namespace

glm::vec4 texelAt(const Image* image, std::int64_t x, std::int64_t y, Size size) {
  static const auto kLinear = [] {
    std::array<float, 256> table{};
    for (std::size_t i = 0; i < table.size(); ++i) {
      table[i] = glm::convertSRGBToLinear(glm::vec3(static_cast<float>(i) / 255)).r;
    }
    return table;
  }();
  if (!image) return glm::vec4(1);
  const std::uint8_t* texel = bytesAt(*image, x, y, size);
  return {kLinear[texel[0]], kLinear[texel[1]], kLinear[texel[2]], static_cast<float>(texel[3]) / 255};
}

}  // namespace sconce::gltf
