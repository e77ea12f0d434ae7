#pragma once

#include <array>

#include "assets/file_io.hpp"

// The bit streams of BasisLZ.

namespace sconce::ktx2 {

/// From the lowest bit of each byte.
class BitStream {
 public:
  explicit BitStream(ByteSpan bytes) : bytes_(bytes) {}

  /// The next 16 bits, with zeros past the end.
  [[nodiscard]] std::uint32_t peek() const;
  /// At most 16. It throws past the end.
  std::uint32_t take(int count);
  /// A number in groups of so many bits, each followed by one that says whether more follow.
  std::uint32_t takeInGroups(int bits);

 private:
  ByteSpan bytes_;
  std::size_t position_ = 0;
};

/// A canonical Huffman code, as Deflate has it, of up to 16 bits.
class HuffmanCode {
 public:
  HuffmanCode() = default;
  /// Reads its description.
  explicit HuffmanCode(BitStream& stream);

  std::uint32_t take(BitStream& stream) const;

 private:
  static constexpr int kMaxCodeBits = 16;

  /// Of each symbol's code; 0 if it has none.
  void setLengths(ByteSpan lengths);

  std::array<std::uint32_t, kMaxCodeBits + 1> counts_{};  // By length.
  std::vector<std::uint16_t> symbols_;                    // In the order of their codes.
};

}  // namespace sconce::ktx2
