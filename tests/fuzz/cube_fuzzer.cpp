// Reads the input as a .cube file.

#include <algorithm>
#include <cmath>

#include "assets/cube_lut.hpp"
#include "assets/text.hpp"
#include "fuzzing.hpp"

void sconce::fuzzing::exercise(std::span<const std::uint8_t> input) {
  const CubeLut lut = parseCubeLut(asText(input), "table.cube");
  const auto finite = [](const glm::vec3& v) { return std::isfinite(v.x + v.y + v.z); };
  require(lut.size >= 2 && lut.entries.size() == std::size_t{lut.size} * lut.size * lut.size, "the table is not whole");
  require(std::ranges::all_of(lut.entries, finite) && finite(1.F / (lut.domainMax - lut.domainMin)),
          "a value is not finite");
}
