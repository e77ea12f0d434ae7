#pragma once

#include <filesystem>

#include "game/plan.hpp"

namespace demo {

/// A level that was made in Blender, or any tool that writes glTF with the marks of docs/levels.md.
struct LevelFile {
  /// Loads it with its look, and places it. `seed` picks where its enemies rise. What the game can do without is
  /// named in a warning; what it cannot throws an Error that names the file.
  LevelFile(Scene& scene, const std::filesystem::path& path, std::uint64_t seed, const LogCallback& log);

  Model model;
  Placement placement;
  Plan plan;
};

}  // namespace demo
