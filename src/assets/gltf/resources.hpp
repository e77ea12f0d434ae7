#pragma once

#include <deque>
#include <map>
#include <optional>

#include <sconce/load_options.hpp>

#include "assets/file_io.hpp"
#include "assets/gltf/warnings.hpp"

namespace sconce::gltf {

/// Fetches and owns the bytes of a model and of what its URIs name. For the loading thread alone.
class Resources {
 public:
  /// Reads the model. Its errors name the file.
  Resources(const std::filesystem::path& model, const LoadOptions& options, Warnings& warnings);

  [[nodiscard]] ByteSpan model() const { return stored_.front(); }
  [[nodiscard]] std::uint64_t totalBytes() const { return totalBytes_; }
  [[nodiscard]] const LoadLimits& limits() const { return options_.limits; }

  struct Fetched {
    std::optional<ByteSpan> bytes;
    std::string problem;  ///< Why there are none.
  };

  /// Throws only for what must end the load: a path outside the confining folder, or a limit.
  Fetched fetch(std::string_view uri);

 private:
  Fetched fetchFile(std::string_view uri);
  std::optional<ByteSpan> read(const std::filesystem::path& path);
  [[nodiscard]] bool allowed(const std::filesystem::path& path) const;
  std::optional<std::filesystem::path> findIgnoringCase(const std::filesystem::path& relative);
  ByteSpan store(Bytes bytes);

  std::filesystem::path folder_;
  const LoadOptions& options_;
  Warnings& warnings_;
  std::deque<Bytes> stored_;
  std::uint64_t totalBytes_ = 0;
  std::map<std::filesystem::path, ByteSpan> files_;
  /// By folder: its entries by their folded names.
  std::map<std::filesystem::path, std::map<std::string, std::filesystem::path>> listings_;
};

}  // namespace sconce::gltf
