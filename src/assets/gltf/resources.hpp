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
  Resources(std::filesystem::path folder, const LoadOptions& options, Warnings& warnings)
      : folder_(std::move(folder)), options_(options), warnings_(warnings) {}

  /// Before anything else. Its errors name the file.
  void readModel(const std::filesystem::path& model);

  [[nodiscard]] ByteSpan model() const { return stored_.front(); }
  [[nodiscard]] std::uint64_t totalBytes() const { return totalBytes_; }
  [[nodiscard]] const LoadLimits& limits() const { return options_.limits; }

  struct Fetched {
    std::optional<ByteSpan> bytes;
    std::string problem;  ///< Why there are none.
  };

  /// Throws only for what must end the load: a path outside the confining folder, or a limit.
  Fetched fetch(std::string_view uri);
  /// Likewise. Nothing if the file cannot be read.
  std::optional<ByteSpan> read(const std::filesystem::path& path);
  /// Whether the file system is in use, and has anything of that name.
  [[nodiscard]] bool exists(const std::filesystem::path& path) const;
  /// Throws for a path outside the confining folder.
  void requireAllowed(const std::filesystem::path& path) const;

 private:
  Fetched fetchFile(std::string_view uri);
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
