#include "assets/ktx2/huffman.hpp"

#include "assets/ktx2/fields.hpp"

namespace sconce::ktx2 {

std::uint32_t BitStream::peek() const {
  std::uint32_t window = 0;
  for (std::size_t i = 0, first = position_ / 8; i < 3 && first + i < bytes_.size(); ++i)
    window |= bytes_[first + i] << (8 * i);
  return (window >> (position_ % 8)) & 0xFFFF;
}

std::uint32_t BitStream::take(int count) {
  const std::uint32_t bits = peek() & ((1U << count) - 1);
  position_ += count;
  if (position_ > 8 * bytes_.size()) failAsDamaged("its compressed data ends early");
  return bits;
}

std::uint32_t BitStream::takeInGroups(int bits) {
  std::uint32_t number = 0;
  for (int shift = 0; shift < 32; shift += bits) {
    number |= take(bits) << shift;
    if (take(1) == 0) return number;
  }
  failAsDamaged("a run is too long");
}

HuffmanCode::HuffmanCode(BitStream& stream) {
  const std::size_t symbolCount = stream.take(14);
  if (symbolCount == 0) return;

  // The lengths have a code of their own, whose last four symbols are runs.
  constexpr std::array kOrder{17, 18, 19, 20, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15, 16};
  struct Run {
    bool ofZeros;
    int countBits, shortest;
  };
  constexpr std::array<Run, 4> kRuns{{{true, 3, 3}, {true, 7, 11}, {false, 2, 3}, {false, 7, 7}}};
  std::array<std::uint8_t, kOrder.size()> lengthsOfLengths{};
  const std::size_t given = stream.take(5);
  if (given > kOrder.size()) failAsDamaged("a Huffman table has too many lengths");
  for (std::size_t i = 0; i < given; ++i) lengthsOfLengths[kOrder[i]] = static_cast<std::uint8_t>(stream.take(3));
  HuffmanCode lengthCode;
  lengthCode.setLengths(lengthsOfLengths);

  Bytes lengths;
  while (lengths.size() < symbolCount) {
    const std::uint32_t symbol = lengthCode.take(stream);
    if (symbol <= kMaxCodeBits) {
      lengths.push_back(static_cast<std::uint8_t>(symbol));
      continue;
    }
    const Run& run = kRuns[symbol - kMaxCodeBits - 1];
    if (!run.ofZeros && (lengths.empty() || lengths.back() == 0)) failAsDamaged("a Huffman table repeats no length");
    const std::uint8_t length = run.ofZeros ? 0 : lengths.back();
    lengths.resize(lengths.size() + run.shortest + stream.take(run.countBits), length);
  }
  if (lengths.size() != symbolCount) failAsDamaged("a Huffman table has too many lengths");
  setLengths(lengths);
}

void HuffmanCode::setLengths(ByteSpan lengths) {
  std::uint64_t room = 1;
  for (int length = 1; length <= kMaxCodeBits; ++length) {
    for (std::size_t symbol = 0; symbol < lengths.size(); ++symbol) {
      if (lengths[symbol] != length) continue;
      symbols_.push_back(static_cast<std::uint16_t>(symbol));
      ++counts_[length];
    }
    if (counts_[length] > 2 * room) failAsDamaged("a Huffman table has too many short codes");
    room = 2 * room - counts_[length];
  }
}

std::uint32_t HuffmanCode::take(BitStream& stream) const {
  const std::uint32_t bits = stream.peek();
  std::uint32_t rank = 0, shorter = 0;  // The rank is among the bit strings of this length that no shorter code starts.
  for (int length = 1; length <= kMaxCodeBits; ++length) {
    rank = 2 * rank + ((bits >> (length - 1)) & 1);
    if (rank < counts_[length]) {
      stream.take(length);
      return symbols_[shorter + rank];
    }
    rank -= counts_[length];
    shorter += counts_[length];
  }
  failAsDamaged("a Huffman code stands for nothing");
}

}  // namespace sconce::ktx2
