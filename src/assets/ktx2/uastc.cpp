#include "assets/ktx2/uastc.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include "assets/ktx2/fields.hpp"

namespace sconce::ktx2 {
namespace {

using Partitions = std::span<const std::string_view>;

// Each texel's subset, row by row.
constexpr std::array<std::string_view, 30> kPartitions2{
    "0011001100110011", "0001000100010001", "1000100010001000", "0001001100110111", "1111111011101100",
    "0011011101111111", "1110110010000000", "1111111011001000", "0000000000010011", "1100100000000000",
    "0000000101111111", "1111111111101000", "1110100000000000", "1111111100000000", "0000111111111111",
    "1111111111110000", "1000111011111111", "1111111101110001", "0111001100010000", "0011000100000000",
    "0000100011001110", "1111111101110011", "1000110011001110", "0011000100010000", "1111011101110011",
    "0110011001100110", "1111000000001111", "1010101010101010", "1111000011110000", "1001001101101100"};
constexpr std::array<std::string_view, 19> kMode7Partitions{
    "0000111100000000", "0010001000100010", "1100110010000000", "0000000100110011", "1111111100001111",
    "0100010001000100", "0001001111111111", "0111001100110011", "1100000000111100", "0111011100000000",
    "0000000011101110", "1100000000001100", "0111001100000000", "0000000111111111", "1111111111110110",
    "1100110011001000", "1111111110001000", "0011011011001000", "1111011100000000"};
constexpr std::array<std::string_view, 11> kPartitions3{"0000000011221122", "1111111100002222", "1111000000002222",
                                                        "1111222200000000", "1120112011201120", "0112011201120112",
                                                        "0211021102110211", "2000200021112111", "2012201220122012",
                                                        "1111000022221111", "0022001100110022"};

struct UastcMode {
  std::uint32_t code;
  int codeBits;
  int hintBits;  // For transcoders to ETC and BC1.
  int channels;  // 2 is luminance and alpha; 0 is a block of one colour.
  int subsets, planes;
  int base, endpointBits;  // An endpoint's value is a trit or a quint, unless the base is 1, and so many bits.
  int weightBits;
  Partitions partitions = {};
};

constexpr std::array<UastcMode, 19> kUastcModes{{
    {0x01, 4, 15, 3, 1, 1, 3, 6, 4},
    {0x35, 6, 15, 3, 1, 1, 1, 8, 2},
    {0x1D, 5, 15, 3, 2, 1, 1, 4, 3, kPartitions2},
    {0x03, 5, 15, 3, 3, 1, 3, 2, 2, kPartitions3},
    {0x13, 5, 15, 3, 2, 1, 5, 3, 2, kPartitions2},
    {0x0B, 5, 15, 3, 1, 1, 1, 8, 3},
    {0x1B, 5, 15, 3, 1, 2, 5, 5, 2},
    {0x07, 5, 15, 3, 2, 1, 5, 3, 2, kMode7Partitions},
    {0x17, 5, 0, 0, 1, 1, 1, 8, 0},
    {0x0F, 5, 23, 4, 2, 1, 1, 4, 2, kPartitions2},
    {0x02, 3, 17, 4, 1, 1, 3, 4, 4},
    {0x00, 2, 17, 4, 1, 2, 3, 4, 2},
    {0x06, 3, 17, 4, 1, 1, 3, 6, 3},
    {0x1F, 5, 23, 4, 1, 2, 1, 8, 1},
    {0x0D, 5, 23, 4, 1, 1, 1, 8, 2},
    {0x05, 7, 23, 2, 1, 1, 1, 8, 4},
    {0x15, 6, 23, 2, 2, 1, 1, 8, 2, kPartitions2},
    {0x25, 6, 23, 2, 1, 2, 1, 8, 2},
    {0x09, 4, 15, 3, 1, 1, 1, 5, 5},
}};

/// ASTC's endpoint unquantisation, for the ranges that UASTC has.
int unquantiseEndpoint(const UastcMode& mode, int digit, int bits) {
  if (mode.base == 1) return bc::widenToByte(bits, mode.endpointBits);
  const int high = bits >> 1, mirror = (bits & 1) != 0 ? 0x1FF : 0;
  const int nineBits = mode.endpointBits == 2   ? digit * 93 + high * 0x116
                       : mode.endpointBits == 3 ? digit * 26 + ((high << 7) | (high << 1) | (high >> 1))
                       : mode.endpointBits == 4 ? digit * 22 + ((high << 6) | high)
                       : mode.endpointBits == 5 ? digit * 6 + ((high << 5) | (high >> 3))
                                                : digit * 5 + ((high << 4) | (high >> 4));
  return (mirror & 0x80) | ((nineBits ^ mirror) >> 2);
}

/// Two for each subset.
std::array<glm::ivec4, 6> takeUastcEndpoints(bc::BlockBits& bits, const UastcMode& mode) {
  const int count = 2 * mode.channels * mode.subsets;
  std::array<int, 18> digits{};
  // Five trits, or three quints, share a field. The last of trits is as short as it can be.
  constexpr std::array kBitsOfTrits{0, 2, 4, 5, 7, 8};
  for (int first = 0, group = mode.base == 3 ? 5 : 3; mode.base > 1 && first < count; first += group) {
    const int size = std::min(group, count - first);
    auto field = static_cast<int>(bits.take(mode.base == 3 ? kBitsOfTrits[size] : 7));
    for (int i = 0; i < size; ++i, field /= mode.base) digits[first + i] = field % mode.base;
  }
  std::array<glm::ivec4, 6> ends;
  ends.fill(glm::ivec4(255));
  for (int i = 0; i < count; ++i) {
    const int value = unquantiseEndpoint(mode, digits[i], static_cast<int>(bits.take(mode.endpointBits)));
    ends[i / (2 * mode.channels) * 2 + i % 2][i / 2 % mode.channels] = value;
  }
  if (mode.channels == 2) {
    for (glm::ivec4& end : ends) end = {end.x, end.x, end.x, end.y};
  }
  return ends;
}

/// The second endpoint's weight, in 64ths.
int unquantiseWeight(int index, int bits) {
  int repeated = 0;
  for (int shift = 6 - bits; shift > -bits; shift -= bits) repeated |= shift >= 0 ? index << shift : index >> -shift;
  return repeated > 32 ? repeated + 1 : repeated;
}

}  // namespace

bc::Block decodeUastc(const std::uint8_t* bytes) {
  const auto found = std::ranges::find_if(
      kUastcModes, [&](const UastcMode& each) { return (bytes[0] & ((1U << each.codeBits) - 1)) == each.code; });
  if (found == kUastcModes.end()) failAsDamaged("a UASTC block has an unknown mode");
  const UastcMode& mode = *found;
  bc::BlockBits bits(bytes);
  bits.take(mode.codeBits + mode.hintBits);
  bc::Block block;
  if (mode.channels == 0) {
    const std::uint32_t color = bits.take(32);
    block.fill(bc::Texel(color, color >> 8, color >> 16, color >> 24));
    return block;
  }

  std::string_view subsets = "0000000000000000";
  if (mode.subsets > 1) {
    const std::size_t partition = bits.take(mode.subsets == 3 ? 4 : 5);
    if (partition >= mode.partitions.size()) failAsDamaged("a UASTC block has an unknown partition");
    subsets = mode.partitions[partition];
  }
  const int secondPlaneChannel = mode.planes == 2 && mode.channels > 2 ? static_cast<int>(bits.take(2)) : 3;
  const std::array<glm::ivec4, 6> ends = takeUastcEndpoints(bits, mode);
  std::array<bool, 3> begun{};
  for (int i = 0; i < 16; ++i) {
    const int subset = subsets[i] - '0';
    // The first weight of a subset has no top bit.
    const int width = std::exchange(begun[subset], true) ? mode.weightBits : mode.weightBits - 1;
    glm::ivec4 weights(unquantiseWeight(static_cast<int>(bits.take(width)), mode.weightBits));
    if (mode.planes == 2)
      weights[secondPlaneChannel] = unquantiseWeight(static_cast<int>(bits.take(width)), mode.weightBits);
    // In 16 bits. The rule for sRGB differs from this, the linear one, by a step at most.
    block[i] = (257 * (ends[2 * subset] * (64 - weights) + ends[2 * subset + 1] * weights) + 32) >> 14;
  }
  return block;
}

}  // namespace sconce::ktx2
