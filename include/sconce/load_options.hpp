#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include <sconce/error.hpp>

namespace sconce {

/// Returns the bytes of a file, or nothing if there is no such file. Called on the thread that loads.
using ReadCallback = std::function<std::optional<std::vector<std::uint8_t>>(const std::filesystem::path&)>;

/// How a model file is read. Loading never touches the network.
struct LoadOptions {
  /// The index of the glTF scene to load. Empty: the file's default scene, else its first, else all its nodes.
  std::optional<int> scene;

  /// If not empty, the model and every file it names must lie in or below this folder, after symbolic links are
  /// followed. Set it for files that you do not trust.
  std::filesystem::path confineTo;

  /// Supplies the model and every file it names, in place of the file system: for archives and memory. The paths it
  /// is asked for are the model's own, and its folder joined with each relative URI.
  ReadCallback read;

  /// Receives the warnings of a load that succeeds, such as a missing texture.
  LogCallback log;
};

}  // namespace sconce
