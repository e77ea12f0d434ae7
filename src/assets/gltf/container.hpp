#pragma once

#include <string_view>

#include "assets/file_io.hpp"

// Both functions throw Error(kBadFile) with the cause alone.

namespace sconce::gltf {

/// How much of a file `checkStart` wants to see.
inline constexpr std::size_t kStartBytes = 4096;

/// Refuses, from its first bytes, a file that is too large or not glTF, and says what it is instead.
void checkStart(ByteSpan start, std::uint64_t fileSize, const std::filesystem::path& path);

struct Container {
  std::string_view json;  ///< With no byte-order mark or padding.
  ByteSpan binary;        ///< A GLB's BIN chunk, or empty.
};

/// Finds the parts of a .glb or .gltf file.
Container openContainer(ByteSpan file);

}  // namespace sconce::gltf
