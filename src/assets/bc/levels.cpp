#include "assets/bc/levels.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "assets/bc/bc1.hpp"
#include "assets/bc/bc4.hpp"
#include "assets/bc/bc7.hpp"
#include "core/parallel_for.hpp"

namespace sconce::bc {

using enum TextureFormat;

Size levelSize(Size full, std::size_t level) {
  return {std::max(full.width >> level, 1), std::max(full.height >> level, 1)};
}

std::size_t fullLevelCount(Size full) {
  return std::bit_width(static_cast<unsigned>(std::max(full.width, full.height)));
}

std::size_t levelBytes(TextureFormat format, Size size) {
  const std::size_t width = size.width, height = size.height;
  if (format == kRgba8) return 4 * width * height;
  return (width + 3) / 4 * ((height + 3) / 4) * (format == kBc1 || format == kBc1Alpha || format == kBc4 ? 8 : 16);
}

Block blockAt(ByteSpan rgba, Size size, int column, int row) {
  Block block;
  const int width = std::min(size.width - 4 * column, 4);
  for (int y = 0; y < 4; ++y) {
    const std::uint8_t* from =
        &rgba[4 * (std::size_t(std::min(4 * row + y, size.height - 1)) * size.width + 4 * column)];
    if (width == 4) {
      std::memcpy(&block[4 * y].r, from, 16);
    } else {
      for (int x = 0; x < 4; ++x) std::memcpy(&block[4 * y + x].r, from + 4 * std::min(x, width - 1), 4);
    }
  }
  return block;
}

void placeBlock(const Block& block, int column, int row, Size size, std::span<std::uint8_t> rgba) {
  const std::size_t width = std::min(size.width - 4 * column, 4);
  for (int y = 0; y < std::min(size.height - 4 * row, 4); ++y)
    std::memcpy(&rgba[4 * (std::size_t(4 * row + y) * size.width + 4 * column)], &block[4 * y], 4 * width);
}

Block decodeBlock(TextureFormat format, const std::uint8_t* bytes) {
  if (format == kBc7) return decodeBc7(bytes);
  if (format == kBc1 || format == kBc1Alpha)
    return decodeBc1(bytes, format == kBc1 ? LastIndex::kBlack : LastIndex::kTransparent);
  Block block;
  if (format == kBc4 || format == kBc5) {
    block.fill({0, 0, 0, 255});
    decodeBc4(bytes, 0, block);
    if (format == kBc5) decodeBc4(bytes + 8, 1, block);
    return block;
  }
  block = decodeBc1(bytes + 8, LastIndex::kColor);
  if (format == kBc3) {
    decodeBc4(bytes, 3, block);
  } else {
    for (int i = 0; i < 16; ++i) block[i].a = static_cast<std::uint8_t>(17 * ((bytes[i / 2] >> (4 * (i % 2))) & 15));
  }
  return block;
}

bool canEncode(TextureFormat format) { return format != kRgba8 && format != kBc1Alpha && format != kBc2; }

void encodeBlock(TextureFormat format, const Block& block, std::uint8_t* bytes) {
  if (format == kBc7) encodeBc7(block, bytes);
  if (format == kBc1 || format == kBc3) encodeBc1(block, format == kBc3 ? bytes + 8 : bytes);
  if (format == kBc3 || format == kBc4 || format == kBc5) encodeBc4(block, format == kBc3 ? 3 : 0, bytes);
  if (format == kBc5) encodeBc4(block, 1, bytes + 8);
}

void repaintTexel(TextureFormat format, std::uint8_t* bytes, int texel, Texel wanted) {
  const auto chooseCode = [&](std::uint8_t* half, int firstBit, int bits) {
    std::uint64_t word = 0;
    std::memcpy(&word, half, sizeof(word));
    const int shift = firstBit + bits * texel;
    const std::uint64_t last = (1U << bits) - 1;
    std::pair best(std::numeric_limits<int>::max(), word);
    for (std::uint64_t code = 0; code <= last; ++code) {
      word = (word & ~(last << shift)) | (code << shift);
      std::memcpy(half, &word, sizeof(word));
      const glm::ivec4 residual = glm::ivec4(decodeBlock(format, bytes)[texel]) - glm::ivec4(wanted),
                       squares = residual * residual;
      best = std::min(best, std::pair(squares.r + squares.g + squares.b + squares.a, word));
    }
    std::memcpy(half, &best.second, sizeof(word));
  };
  chooseCode(format == kBc3 ? bytes + 8 : bytes, 32, 2);
  if (format == kBc3) chooseCode(bytes, 16, 3);
}

Bytes decodeLevel(TextureFormat format, Size size, ByteSpan bytes) {
  if (format == kRgba8) return {bytes.begin(), bytes.end()};
  Bytes rgba(levelBytes(kRgba8, size));
  const Size blocks = blocksOf(size);
  const std::size_t blockBytes = levelBytes(format, {4, 4});
  forEachRow(blocks.height, 16 * blocks.width, [&](int row) {
    const std::uint8_t* from = &bytes[blockBytes * blocks.width * row];
    for (int column = 0; column < blocks.width; ++column)
      placeBlock(decodeBlock(format, from + blockBytes * column), column, row, size, rgba);
  });
  return rgba;
}

Bytes encodeLevel(TextureFormat format, Size size, ByteSpan rgba) {
  Bytes bytes(levelBytes(format, size));
  const Size blocks = blocksOf(size);
  const std::size_t blockBytes = levelBytes(format, {4, 4});
  forEachRow(blocks.height, 16 * blocks.width, [&](int row) {
    std::uint8_t* to = &bytes[blockBytes * blocks.width * row];
    for (int column = 0; column < blocks.width; ++column)
      encodeBlock(format, blockAt(rgba, size, column, row), to + blockBytes * column);
  });
  return bytes;
}

void forEachRow(int rows, int rowTexels, const std::function<void(int)>& work) {
  constexpr int kBandTexels = 1 << 18;
  const int band = std::max(kBandTexels / rowTexels, 1);
  const auto runBand = [&](std::size_t number) {
    const int first = static_cast<int>(number) * band;
    for (int row = first; row < std::min(first + band, rows); ++row) work(row);
  };
  if (rows <= band) {
    runBand(0);
  } else {
    parallelFor((rows + band - 1) / band, runBand);
  }
}

}  // namespace sconce::bc
