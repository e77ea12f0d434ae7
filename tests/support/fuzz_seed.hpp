#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

namespace sconce::test {

/// If SCONCE_FUZZ_SEEDS names a folder, keeps a small input in its subfolder for that fuzzer. Returns the input.
inline std::string keepAsSeed(const char* fuzzer, std::string bytes) {
  constexpr std::size_t kMaxSeedBytes = 16384;
  if (const char* seeds = std::getenv("SCONCE_FUZZ_SEEDS"); seeds != nullptr && bytes.size() < kMaxSeedBytes) {
    const std::filesystem::path folder = std::filesystem::path(seeds) / fuzzer;
    std::filesystem::create_directories(folder);
    std::ofstream(folder / std::to_string(std::hash<std::string>()(bytes)), std::ios::binary) << bytes;
  }
  return bytes;
}

}  // namespace sconce::test
