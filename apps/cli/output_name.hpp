#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace sconce::cli {

/// The value of -o: a file's name, which may hold one pattern such as %d or %04d for the frame's number.
class OutputName {
 public:
  /// Throws UsageError.
  explicit OutputName(const std::string& text);

  [[nodiscard]] bool numbered() const { return digits_.has_value(); }
  /// .exr or .pfm, rather than .png.
  [[nodiscard]] bool holdsRadiance() const { return holdsRadiance_; }
  [[nodiscard]] std::filesystem::path forFrame(int frame) const;

 private:
  std::string head_, tail_;
  std::optional<std::size_t> digits_;
  bool holdsRadiance_ = false;
};

/// Throws Error if the file plainly cannot be written, so that this is known before the work is done.
void requireWritable(const std::filesystem::path& path);

}  // namespace sconce::cli
