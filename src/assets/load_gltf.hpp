#pragma once

#include <filesystem>

#include <sconce/load_options.hpp>

#include "assets/model_data.hpp"

namespace sconce {

/// Reads a .gltf or .glb file and the files it names. Throws Error(kBadFile) with the file and the cause.
/// Warnings are sent to `options.log` and also kept in the result.
ModelData loadGltf(const std::filesystem::path& path, const LoadOptions& options = {});

}  // namespace sconce
