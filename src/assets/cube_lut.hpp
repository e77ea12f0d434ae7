#pragma once

#include <glm/vec3.hpp>

#include "assets/file_io.hpp"

namespace sconce {

/// A 3D colour lookup table.
struct CubeLut {
  std::uint32_t size = 0;  ///< Entries along each side.
  glm::vec3 domainMin{0}, domainMax{1};
  std::vector<glm::vec3> entries;  ///< Red varies fastest. Not clamped.
};

/// Reads .cube text, in Adobe's dialect or Resolve's. Throws Error(kBadFile) with `path`, the line and the cause.
CubeLut parseCubeLut(std::string_view text, const std::filesystem::path& path);

CubeLut loadCubeLut(const std::filesystem::path& path, const ReadCallback& read = {});

}  // namespace sconce
