#pragma once

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <sconce/image.hpp>

namespace sconce::test {

/// With each texel's bytes as the function gives them: three for an opaque image, or four.
template <class ColorAt>
Image paint(Size size, ColorAt colorAt) {
  Image image{size, std::vector<std::uint8_t>(std::size_t{4} * size.width * size.height, 255)};
  std::uint8_t* texel = image.rgba.data();
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x, texel += 4) {
      const auto color = colorAt(x, y);
      for (int channel = 0; channel < color.length(); ++channel)
        texel[channel] = static_cast<std::uint8_t>(color[channel]);
    }
  }
  return image;
}

}  // namespace sconce::test
