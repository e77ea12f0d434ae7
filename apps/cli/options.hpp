#pragma once

#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include <sconce/load_options.hpp>
#include <sconce/math.hpp>
#include <sconce/settings.hpp>

namespace sconce::cli {

/// A mistake that the command line alone shows, with no file or device. The exit status is 2.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// What the command line asks for, checked.
struct Options {
  void (*command)(const Options&) = nullptr;
  std::vector<std::filesystem::path> scenes;
  std::optional<std::filesystem::path> effect;
  LoadOptions loading;

  std::optional<std::string> camera;
  std::optional<Vec3> eye, target;
  bool frameAll = false;
  std::optional<float> verticalFov;  ///< Radians.

  std::optional<std::string> clip;
  /// As `parseAdditive` takes them. Only the files can tell whether a colon is part of a name.
  std::vector<std::string> additives;
  double time = 0;
  double fps = 60;
  int frames = 1;

  Size size{1920, 1080};
  std::vector<std::pair<std::string, std::string>> settings;  ///< They take the place of the looks'.
  std::string device;
  bool validate = false;

  std::string output;
  std::optional<std::filesystem::path> shadowAtlas;
  bool json = false;

  /// `loading`, with progress reported on standard error.
  [[nodiscard]] LoadOptions loadOptionsFor(const std::filesystem::path& file) const;
  [[nodiscard]] Settings settingsOver(Settings looks) const;
};

/// Returns nothing if the line asked for help or the version, which is then printed. Throws UsageError.
std::optional<Options> parseOptions(int argumentCount, const char* const* arguments);

}  // namespace sconce::cli
