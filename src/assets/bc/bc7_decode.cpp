#include <utility>

#include "assets/bc/bc7.hpp"
#include "assets/bc/bc7_layout.hpp"

namespace sconce::bc {
namespace {

/// Two for each subset, as bytes.
std::array<glm::ivec4, 6> takeBc7Endpoints(BlockBits& bits, const Bc7Mode& mode) {
  std::array<glm::ivec4, 6> ends{};
  const glm::ivec4 widths(glm::ivec3(mode.colorBits), mode.alphaBits);
  for (int channel = 0; channel < 4; ++channel) {
    for (int end = 0; end < 2 * mode.subsets; ++end) ends[end][channel] = static_cast<int>(bits.take(widths[channel]));
  }
  const int extra = mode.pBit == PBit::kAbsent ? 0 : 1;
  for (int end = 0, pBitValue = 0; end < 2 * mode.subsets; ++end) {
    if (mode.pBit == PBit::kPerEndpoint || end % 2 == 0) pBitValue = static_cast<int>(bits.take(extra));
    for (int channel = 0; channel < 4; ++channel) {
      int& value = ends[end][channel];
      value = widths[channel] == 0 ? 255 : widenToByte((value << extra) | pBitValue, widths[channel] + extra);
    }
  }
  return ends;
}

std::array<int, 16> takeBc7Weights(BlockBits& bits, int indexBits, int subsets, int partition) {
  std::array<int, 16> weights{};
  for (int i = 0; i < 16; ++i) {
    const bool anchor = i == bc7Anchor(subsets, partition, bc7Subset(subsets, partition, i));
    weights[i] = bc7Weight(static_cast<int>(bits.take(anchor ? indexBits - 1 : indexBits)), indexBits);
  }
  return weights;
}

}  // namespace

Block decodeBc7(const std::uint8_t* bytes) {
  Block block{};
  if (bytes[0] == 0) return block;  // No mode.
  const int number = std::countr_zero(bytes[0]);
  const Bc7Mode& mode = kBc7Modes[number];
  BlockBits bits(bytes);
  bits.take(number + 1);
  const auto partition = static_cast<int>(bits.take(mode.partitionBits));
  const auto rotation = static_cast<int>(bits.take(mode.rotationBits));
  const bool swapsWeights = bits.take(mode.swapBits) != 0;
  const std::array<glm::ivec4, 6> ends = takeBc7Endpoints(bits, mode);
  std::array<int, 16> color = takeBc7Weights(bits, mode.indexBits, mode.subsets, partition);
  std::array<int, 16> alpha = mode.secondIndexBits > 0 ? takeBc7Weights(bits, mode.secondIndexBits, 1, 0) : color;
  if (swapsWeights) std::swap(color, alpha);
  for (int i = 0; i < 16; ++i) {
    const int subset = bc7Subset(mode.subsets, partition, i);
    const glm::ivec4 weights(glm::ivec3(color[i]), alpha[i]);
    block[i] = (ends[2 * subset] * (64 - weights) + ends[2 * subset + 1] * weights + 32) >> 6;
    if (rotation > 0) std::swap(block[i].a, block[i][rotation - 1]);
  }
  return block;
}

}  // namespace sconce::bc
