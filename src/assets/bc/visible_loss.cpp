#include "assets/bc/visible_loss.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include "assets/bc/levels.hpp"

namespace sconce::bc {
namespace {

/// Root mean squares, in steps of a byte.
struct Trial {
  float error = 0, contrast = 0;
};

Trial tryBlock(TextureFormat format, const TextureData& data, std::size_t level, std::size_t number) {
  const Size size = levelSize(data.size, level);
  const auto columns = static_cast<std::size_t>(blocksOf(size).width);
  const Block block =
      blockAt(data.levels[level], size, static_cast<int>(number % columns), static_cast<int>(number / columns));
  std::array<std::uint8_t, 16> bytes{};
  encodeBlock(format, block, bytes.data());
  const Block decoded = decodeBlock(format, bytes.data());
  glm::vec4 mean(0);
  for (const Texel& texel : block) mean += glm::vec4(texel) / 16.F;
  float error = 0, contrast = 0;
  for (std::size_t i = 0; i < block.size(); ++i) {
    const glm::vec4 texel(block[i]), residual = glm::vec4(decoded[i]) - texel;
    error += glm::dot(residual, residual);
    contrast += glm::dot(texel - mean, texel - mean);
  }
  return {std::sqrt(error / 48), std::sqrt(contrast / 48)};
}

std::size_t blockCount(const TextureData& data, std::size_t level) {
  const Size blocks = blocksOf(levelSize(data.size, level));
  return std::size_t(blocks.width) * blocks.height;
}

/// Contrast within a block masks error, up to a point.
bool spoilsDetail(TextureFormat format, const TextureData& data) {
  constexpr std::size_t kJudgedLevels = 3, kMinTries = 128, kBlocksPerTry = 64, kTriesPerSpoilt = 32;
  constexpr float kMaskedShare = 0.35F, kMaxError = 12;
  std::size_t tried = 0, spoilt = 0;
  for (std::size_t level = 0; level < std::min(data.levels.size(), kJudgedLevels); ++level) {
    const std::size_t count = blockCount(data, level),
                      tries = std::min(std::max(count / kBlocksPerTry, kMinTries), count);
    const float invisibleError = level == 0 ? 1.25F : 3;  // Only the first is seen magnified.
    for (std::size_t i = 0; i < tries; ++i) {
      // Steps of the golden ratio do not alias with a regular image.
      const std::size_t number = tries == count ? i : (count * static_cast<std::uint32_t>(i * 0x9E3779B9)) >> 32;
      const auto [error, contrast] = tryBlock(format, data, level, number);
      if (error > std::min(invisibleError + kMaskedShare * contrast, kMaxError)) ++spoilt;
    }
    tried += tries;
  }
  return spoilt * kTriesPerSpoilt > tried;
}

/// In a small level a palette's patches share blocks, and a distant thing would change its colour.
bool spoilsDistantColor(TextureFormat format, const TextureData& data) {
  constexpr std::size_t kMaxBlocks = 16;
  constexpr float kMaxError = 20;
  for (std::size_t level = 0; level < data.levels.size(); ++level) {
    const std::size_t count = blockCount(data, level);
    if (count == 1 || count > kMaxBlocks) continue;
    float sum = 0;
    for (std::size_t number = 0; number < count; ++number) sum += tryBlock(format, data, level, number).error;
    if (sum > kMaxError * static_cast<float>(count)) return true;
  }
  return false;
}

}  // namespace

bool losesVisibly(TextureFormat format, const TextureData& data) {
  return spoilsDistantColor(format, data) || spoilsDetail(format, data);
}

}  // namespace sconce::bc
