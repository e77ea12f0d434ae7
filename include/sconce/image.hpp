#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include <sconce/export.hpp>
#include <sconce/math.hpp>

namespace sconce {

/// 8-bit RGBA, rows from the top.
struct Image {
  Size size = {};
  std::vector<std::uint8_t> rgba = {};
};

/// Scene-linear RGB in nits, rows from the top.
struct HdrImage {
  Size size = {};
  std::vector<float> rgb = {};
};

/// Writes a .png file. The file is replaced whole or not at all.
SCONCE_API void saveImage(const Image& image, const std::filesystem::path& path);

/// Writes an .exr or .pfm file, by the path's extension. The file is replaced whole or not at all.
SCONCE_API void saveImage(const HdrImage& image, const std::filesystem::path& path);

}  // namespace sconce
