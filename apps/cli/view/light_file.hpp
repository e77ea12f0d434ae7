#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include <sconce/light.hpp>

namespace sconce::cli {

/// What tells whether a level still has a light as it was: its position and direction in the world, colour, intensity,
/// range and cone angles.
using LightSignature = std::array<float, 13>;

/// An entry of a lights file. Those of version 0.1.0 have neither `added` nor `replaces`.
struct SavedLight {
  LightDesc desc;  ///< In world space.
  Flicker flicker;
  bool added = false;
  std::optional<LightSignature> replaces;  ///< The level's light that this is an edit of.
};

/// The .gltf file beside a level that holds the lights added or edited in the viewer.
class LightFile {
 public:
  LightFile() = default;
  /// It lies beside the first source, and is never one of them.
  explicit LightFile(std::span<const std::filesystem::path> sources);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// None if there is no file. Throws unless `write` could put back all that it holds.
  std::vector<SavedLight> read();
  /// Replaces the file whole or not at all. Throws rather than replace what has not been read.
  void write(std::span<const SavedLight> lights);

 private:
  std::filesystem::path path_;
  std::optional<std::string> known_;  // The text as last read or written.
};

/// Gives a light what `LightFile` put in its node's extras. Other tools may use the same names, so a value of the
/// wrong kind or out of range is passed over.
void applySavedExtras(const Light& light);

}  // namespace sconce::cli
