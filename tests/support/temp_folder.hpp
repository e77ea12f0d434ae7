#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>

#include "platform/paths.hpp"

namespace sconce::test {

/// A new, empty folder that goes away with all that it holds.
class TempFolder {
 public:
  TempFolder() {
    do {
      path_ = std::filesystem::temp_directory_path() / ("sconce-test-" + std::to_string(std::random_device()()));
    } while (!std::filesystem::create_directory(path_));
  }
  ~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// Makes the folders on the way too. Returns the file's path.
  std::filesystem::path write(const std::string& name, std::string_view bytes) const {
    std::filesystem::path file = path_ / platform::toPath(name);
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
  }

  [[nodiscard]] std::string read(const std::string& name) const {
    return (std::ostringstream() << std::ifstream(path_ / platform::toPath(name), std::ios::binary).rdbuf()).str();
  }

 private:
  std::filesystem::path path_;
};

}  // namespace sconce::test
