// Reads the input as a .cube file. Any outcome but a whole, finite table or a sconce::Error is a finding.

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include <sconce/error.hpp>

#include "assets/cube_lut.hpp"
#include "assets/text.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    const sconce::CubeLut lut = sconce::parseCubeLut(sconce::asText({data, size}), "table.cube");
    const auto finite = [](const glm::vec3& v) { return std::isfinite(v.x + v.y + v.z); };
    const bool whole = lut.size >= 2 && lut.entries.size() == std::size_t{lut.size} * lut.size * lut.size;
    if (!whole || !std::ranges::all_of(lut.entries, finite) || !finite(1.F / (lut.domainMax - lut.domainMin)))
      std::abort();
  } catch (const sconce::Error&) {
    // A refusal is a right answer.
  }
  return 0;
}
