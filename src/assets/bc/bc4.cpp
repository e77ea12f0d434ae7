#include "assets/bc/bc4.hpp"

#include <algorithm>

namespace sconce::bc {

void decodeBc4(const std::uint8_t* bytes, int channel, Block& block) {
  const int first = bytes[0], second = bytes[1], steps = first > second ? 7 : 5;
  std::array<int, 8> values{first, second, 0, 0, 0, 0, 0, 255};
  for (int step = 1; step < steps; ++step)
    values[step + 1] = (first * (steps - step) + second * step + steps / 2) / steps;
  std::uint64_t codes = 0;
  std::memcpy(&codes, bytes + 2, 6);
  for (int i = 0; i < 16; ++i) block[i][channel] = static_cast<std::uint8_t>(values[(codes >> (3 * i)) & 7]);
}

void encodeBc4(const Block& block, int channel, std::uint8_t* bytes) {
  constexpr std::array<std::uint64_t, 8> kCodeOfStep{0, 2, 3, 4, 5, 6, 7, 1};
  std::array<std::uint8_t, 16> values{};
  for (int i = 0; i < 16; ++i) values[i] = reinterpret_cast<const std::uint8_t*>(block.data())[4 * i + channel];
  std::uint8_t low = 255, high = 0;
  for (const std::uint8_t value : values) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
  std::uint64_t word = high | (low << 8);
  if (high > low) {
    const int stepsPerValue = (7 << 16) / (high - low);
    for (int i = 0; i < 16; ++i)
      word |= kCodeOfStep[((high - values[i]) * stepsPerValue + 0x8000) >> 16] << (16 + 3 * i);
  }
  std::memcpy(bytes, &word, sizeof(word));
}

}  // namespace sconce::bc
