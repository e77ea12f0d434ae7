#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include <sconce/error.hpp>
#include <sconce/jobs.hpp>

namespace sconce {

/// Returns the bytes of a file, or nothing if there is no such file. Called on the thread that loads.
using ReadCallback = std::function<std::optional<std::vector<std::uint8_t>>(const std::filesystem::path&)>;

/// A direction in a file's own space.
enum class Axis { kPlusX, kMinusX, kPlusY, kMinusY, kPlusZ, kMinusZ };

/// Mends a model that lies down, faces the wrong way, is sunk or has the wrong size. The steps are taken in this
/// order and measured on the unanimated pose. Skins, clips and root motion follow, and the file is left alone.
struct FixUp {
  std::optional<Axis> up = {};  ///< Where the model's top points in the file; it becomes +Y. Empty: +Y.
  /// Where its front points in the file; it becomes +Z, glTF's front. Empty: +Z, but -Y if up is +Z, and +Y if -Z.
  std::optional<Axis> forward = {};
  float scale = 1;                   ///< 0.01 for a file in centimetres.
  std::optional<float> height = {};  ///< Metres, in place of a scale.
  bool ground = false;               ///< Puts its lowest point at y = 0.
  bool center = false;               ///< Puts the middle of its bounds at x = z = 0.
  bool operator==(const FixUp&) const = default;
};

/// The most that a model may hold, for mods and other files that you do not trust. A file over one of these throws
/// Error(kBadFile), which names it. They can be lowered, and not raised.
struct LoadLimits {
  std::uint64_t fileBytes = 4096ULL << 20;     ///< The model with all the files that it names.
  std::uint64_t decodedBytes = 8192ULL << 20;  ///< Its meshes, keys and instances, once decoded.
  std::uint64_t imageBytes = 8192ULL << 20;    ///< All its images, as 8-bit RGBA.
  std::uint64_t imageSide = 16384;             ///< Texels.
  std::uint64_t instances = 8'000'000;         ///< Primitives that nodes place, counting each instanced copy.
  std::uint64_t triangles = std::numeric_limits<std::uint64_t>::max();  ///< Summed over those.
  std::uint64_t lights = std::numeric_limits<std::uint64_t>::max();     ///< That nodes place.
};

/// How a model file is read. Loading never touches the network.
struct LoadOptions {
  /// The index of the glTF scene to load. Empty: the file's default scene, else its first, else all its nodes.
  std::optional<int> scene = {};

  /// If not empty, the model and every file it names must lie in or below this folder, after symbolic links are
  /// followed. Set it for files that you do not trust.
  std::filesystem::path confineTo = {};

  /// Supplies the model and every file it names, in place of the file system: for archives and memory. The paths it
  /// is asked for are the model's own, and its folder joined with each relative URI.
  ReadCallback read = {};

  /// Receives the warnings of a load that succeeds, such as a missing texture.
  LogCallback log = {};

  /// Holds for every placed copy.
  FixUp fixUp = {};

  /// Receives how much of the work is done, up to 1. It is called on any thread, but never twice at once.
  std::function<void(float share)> progress = {};

  /// Once a stop is requested, from any thread, the load soon throws Error(kCancelled).
  std::stop_token cancel = {};

  LoadLimits limits = {};

  /// The host's job system. If it is empty, Scene::load takes the scene's.
  JobCallback jobs = {};

  /// Whether to apply the look beside the model, if there is one: `level.sconce.json` for `level.glb`. Empty: yes, but
  /// `read` is not asked for it.
  std::optional<bool> look = {};

  /// Hides the nodes whose name, or whose mesh's, matches one of these shell patterns in any case, such as "UCX_*".
  std::vector<std::string> hide = {};
};

}  // namespace sconce
