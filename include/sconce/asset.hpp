#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include <sconce/export.hpp>
#include <sconce/load_options.hpp>

namespace sconce {

/// A model file that is decoded and prepared, and belongs to no scene. docs/streaming.md has the whole recipe.
///
///     std::future<sconce::Asset> loading = std::async(std::launch::async, [] { return sconce::loadAsset("a.glb"); });
///     // Some frames later:
///     scene.add(loading.get()).place();
///
/// It never changes, and copies share it, so any threads may use it at once. It may be dropped once it is added.
class SCONCE_API Asset {
 public:
  /// False if it is empty, or has been moved from. Any other use then throws Error(kStaleHandle).
  [[nodiscard]] bool valid() const noexcept { return state_ != nullptr; }

  /// What the loader repaired or left out, one line each.
  [[nodiscard]] std::vector<std::string> warnings() const;

 private:
  friend struct AssetAccess;
  std::shared_ptr<const struct AssetState> state_;
};

/// Reads a .gltf or .glb file and does all that is slow: decoding, levels of detail, BVHs, rigs, mip levels and BC
/// blocks. It needs no scene and no GPU, and any number of threads may call it at once.
[[nodiscard]] SCONCE_API Asset loadAsset(const std::filesystem::path& path, const LoadOptions& options = {});

}  // namespace sconce
