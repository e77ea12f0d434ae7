// Reads the input as a KTX2 file. Any outcome but whole levels or a sconce::Error is a finding.

#include <cstdlib>

#include <sconce/error.hpp>

#include "assets/bc/levels.hpp"
#include "assets/ktx2/ktx2.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace sconce;
  try {
    // A few bytes can rightly describe a gigabyte.
    if (bc::levelBytes(TextureFormat::kRgba8, ktx2::sizeOf({data, size})) > 4 << 20) return 0;
    const TextureData texture = ktx2::decode({data, size});
    if (texture.levels.empty() || texture.levels.size() > bc::fullLevelCount(texture.size)) std::abort();
    for (std::size_t level = 0; level < texture.levels.size(); ++level) {
      const Size levelSize = bc::levelSize(texture.size, level);
      if (texture.levels[level].size() != bc::levelBytes(texture.format, levelSize)) std::abort();
      bc::decodeLevel(texture.format, levelSize, texture.levels[level]);
    }
  } catch (const Error&) {
    // A refusal is a right answer.
  }
  return 0;
}
