#pragma once

#include <functional>
#include <locale>
#include <sstream>

#include <glm/vec3.hpp>

#include <sconce/image.hpp>

namespace sconce::test {

/// The text of a .cube file that samples `grade` from 0 to 1.
inline std::string cubeText(int size, const std::function<glm::vec3(glm::vec3)>& grade) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text << "LUT_3D_SIZE " << size << "\n";
  for (int i = 0; i < size * size * size; ++i) {
    const glm::vec3 entry = grade(glm::vec3(i % size, i / size % size, i / size / size) / (size - 1.F));
    text << entry.r << " " << entry.g << " " << entry.b << "\n";
  }
  return text.str();
}

inline HdrImage painted(Size size, const std::function<glm::vec3(int x, int y)>& color) {
  HdrImage image{size, {}};
  for (int i = 0; i < size.width * size.height; ++i) {
    const glm::vec3 value = color(i % size.width, i / size.width);
    image.rgb.insert(image.rgb.end(), {value.r, value.g, value.b});
  }
  return image;
}

}  // namespace sconce::test
