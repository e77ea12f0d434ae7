#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include <glm/gtc/type_precision.hpp>

// The BC formats, as the Khronos Data Format Specification defines them under S3TC, RGTC and BPTC.

namespace sconce::bc {

static_assert(std::endian::native == std::endian::little);

using Texel = glm::u8vec4;
/// 4 x 4 texels, row by row.
using Block = std::array<Texel, 16>;

/// The bits of a block of 16 bytes, from the lowest. A field has at most 32.
class BlockBits {
 public:
  BlockBits() = default;
  explicit BlockBits(const std::uint8_t* bytes) { std::memcpy(words_.data(), bytes, sizeof(words_)); }

  std::uint32_t take(int count) {
    if (count == 0) return 0;
    const auto field = static_cast<std::uint32_t>(words_[0] & ((std::uint64_t{1} << count) - 1));
    words_ = {(words_[0] >> count) | (words_[1] << (64 - count)), words_[1] >> count};
    return field;
  }

  /// Fields that are put must add up to 128 bits.
  void put(std::uint64_t field, int count) {
    if (count > 0)
      words_ = {(words_[0] >> count) | (words_[1] << (64 - count)), (words_[1] >> count) | (field << (64 - count))};
  }
  void store(std::uint8_t* bytes) const { std::memcpy(bytes, words_.data(), sizeof(words_)); }

 private:
  std::array<std::uint64_t, 2> words_{};
};

/// A value of 4 to 8 bits as a byte, by repeating its top bits.
constexpr int widenToByte(int value, int bits) { return (value << (8 - bits)) | (value >> (2 * bits - 8)); }

}  // namespace sconce::bc
