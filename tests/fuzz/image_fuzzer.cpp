// Reads the input as a PNG, JPEG or WebP file, and prepares it for the GPU.

#include "textures.hpp"

void sconce::fuzzing::exercise(std::span<const std::uint8_t> input) { exerciseTexture(input); }
