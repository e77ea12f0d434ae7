#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <sconce/math.hpp>

namespace sconce::test {

/// Writes small KTX2 files.
struct Ktx2File {
  Size size{4, 4};
  std::uint32_t vkFormat = 0;
  std::vector<std::string> levels;  ///< As they are stored.
  std::uint32_t scheme = 0;
  std::uint8_t colorModel = 1;
  std::vector<std::uint8_t> channels = {0};  ///< Of the descriptor's samples.
  std::map<std::string, std::string> values;
  std::string globalData;

  /// They also seed the KTX2 fuzzer.
  [[nodiscard]] std::string bytes() const;
};

/// Fills bytes from their lowest bit.
class BitWriter {
 public:
  BitWriter& put(std::uint64_t field, int bits);
  [[nodiscard]] const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
  std::size_t count_ = 0;
};

}  // namespace sconce::test
