#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <system_error>

// What <filesystem> lacks, and what it gets wrong with MinGW: there it follows no link, and keeps time in seconds.

namespace sconce::platform {

/// It changes whenever the file does.
struct FileStatus {
  enum class Kind { kMissing, kRegular, kFolder, kOther };

  Kind kind = Kind::kMissing;
  std::uint64_t size = 0;
  std::int64_t modified = 0;  ///< In the system's own units.

  bool operator==(const FileStatus&) const = default;
};

/// Follows links. The error says why a file is missing.
FileStatus statusOf(const std::filesystem::path& path, std::error_code& error);
inline FileStatus statusOf(const std::filesystem::path& path) {
  std::error_code ignored;
  return statusOf(path, ignored);
}

/// Absolute, and without links, as far as the path exists. Empty if that fails.
std::filesystem::path resolved(const std::filesystem::path& path);

bool isReadable(const std::filesystem::path& file);
/// Why a file, or a new file in a folder, may not be written.
std::error_code checkWritable(const std::filesystem::path& path);

/// Fills `bytes` from the file's start, and returns how many there were.
std::size_t readStart(const std::filesystem::path& file, std::span<std::uint8_t> bytes, std::error_code& error);

/// Writes beside the file, then renames, so that neither a full disk nor a kill harms what is already there. A
/// symbolic link stays one, and a read-only file is refused.
std::error_code replaceFile(const std::filesystem::path& file, std::span<const std::uint8_t> bytes);

}  // namespace sconce::platform
