#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include <sconce/load_options.hpp>

// Every failure is an Error(kBadFile) that starts with the path.

namespace sconce {

using Bytes = std::vector<std::uint8_t>;
using ByteSpan = std::span<const std::uint8_t>;

[[noreturn]] void failForFile(const std::filesystem::path& path, const std::string& cause);

struct FileStart {
  Bytes bytes;
  std::uint64_t fileSize = 0;
};

/// Reads up to `count` bytes. Only regular files are read: a pipe or a device could block for ever.
FileStart readFileStart(const std::filesystem::path& path, std::uint64_t count);

/// Reads a whole regular file. One over the limit is refused unread. `read`, if given, stands for the file system.
Bytes readFile(const std::filesystem::path& path, std::uint64_t limitBytes, const ReadCallback& read = {});

/// Writes beside the path, then renames, so that neither a full disk nor a kill harms a file that is already there.
void replaceFile(const std::filesystem::path& path, ByteSpan bytes);

}  // namespace sconce
