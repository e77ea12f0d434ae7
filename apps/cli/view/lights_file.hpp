#pragma once

#include "level_files.hpp"
#include "look_document.hpp"

namespace sconce::cli {

/// Where version 0.1.0 of the viewer saved its lights: beside the first file, and never one of the files.
std::filesystem::path lightsFileOf(const std::vector<std::filesystem::path>& sources);

struct TakenLights {
  std::vector<Json> looks;            ///< One for each of the level's files.
  std::vector<std::string> outdated;  ///< Those that the level has since changed, dropped or imported.
};

/// Turns such a file into entries of looks. The level must be at rest, and have no look. Throws if it cannot be read
/// whole.
TakenLights takeOverLights(const std::filesystem::path& path, const std::vector<LevelFiles::File>& files);

}  // namespace sconce::cli
