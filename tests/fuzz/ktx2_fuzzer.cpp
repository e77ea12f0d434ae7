// Reads the input as a KTX2 file, and prepares it for the GPU.

#include "assets/ktx2/ktx2.hpp"
#include "textures.hpp"

void sconce::fuzzing::exercise(std::span<const std::uint8_t> input) {
  if (ktx2::isKtx2(input)) exerciseTexture(input);
}
