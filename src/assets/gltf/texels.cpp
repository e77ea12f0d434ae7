#include "assets/gltf/texels.hpp"

#include <algorithm>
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

glm::vec4 meanTexel(const TextureSource* source, bool srgb) {
  if (!source) return glm::vec4(1);
  const Image image = source->image();
  const Size grid{std::min(image.size.width, 64), std::min(image.size.height, 64)};
  glm::vec4 sum(0);
  for (int y = 0; y < grid.height; ++y) {
    for (int x = 0; x < grid.width; ++x) {
      const std::uint8_t* bytes = bytesAt(image, x, y, grid);
      sum += srgb ? texelAt(&image, x, y, grid) : glm::vec4(bytes[0], bytes[1], bytes[2], bytes[3]) / 255.0F;
    }
  }
  return sum / static_cast<float>(grid.width * grid.height);
}

}  // namespace sconce::gltf
