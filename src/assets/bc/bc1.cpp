#include "assets/bc/bc1.hpp"

#include <algorithm>
#include <cstdlib>

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>

namespace sconce::bc {
namespace {

struct Bc1Words {
  std::uint16_t first = 0, second = 0;  // 5 bits of red, 6 of green and 5 of blue, from the top.
  std::uint32_t codes = 0;
};

constexpr std::array<std::uint32_t, 4> kCodeOfThird{0, 2, 3, 1};

std::uint16_t pack565(glm::ivec3 color) {
  return static_cast<std::uint16_t>((color.r << 11) | (color.g << 5) | color.b);
}
std::uint16_t nearest565(const glm::vec3& color) {
  return pack565(glm::clamp(color, 0.F, 255.F) * glm::vec3(31, 63, 31) / 255.F + 0.5F);
}
glm::ivec4 unpack565(int word) {
  return {widenToByte(word >> 11, 5), widenToByte((word >> 5) & 63, 6), widenToByte(word & 31, 5), 255};
}

/// For each byte, the endpoints that give it at a third of the way. Close ones are preferred, as GPUs interpolate
/// differently.
std::array<glm::u8vec2, 256> solidColorEndpoints(int bits) {
  std::array<glm::u8vec2, 256> ends{};
  const int top = (1 << bits) - 1;
  for (int byte = 0; byte < 256; ++byte) {
    int least = 1 << 20;
    for (int first = 0; first <= top; ++first) {
      for (int second = std::max(first - 3, 0); second <= std::min(first + 3, top); ++second) {
        const int miss = 2 * widenToByte(first, bits) + widenToByte(second, bits) - 3 * byte;
        const int cost = 4 * std::abs(miss) + std::abs(first - second);
        if (cost < least) ends[byte] = {first, second};
        least = std::min(least, cost);
      }
    }
  }
  return ends;
}

/// One colour, more exactly than 16 bits can hold it.
Bc1Words solidBlock(glm::ivec3 color) {
  static const auto kFive = solidColorEndpoints(5), kSix = solidColorEndpoints(6);
  const glm::u8vec2 r = kFive[color.r], g = kSix[color.g], b = kFive[color.b];
  return {pack565({r.x, g.x, b.x}), pack565({r.y, g.y, b.y}), 0xAAAAAAAA};
}

/// One number for each texel. Loops over these become a few vector instructions.
using Lanes = std::array<std::int16_t, 16>;
using Channels = std::array<Lanes, 3>;

int dotOf(const Lanes& a, const Lanes& b) {
  int sum = 0;
  for (int i = 0; i < 16; ++i) sum += a[i] * b[i];
  return sum;
}

int sumOf(const Lanes& lanes) {
  std::int16_t sum = 0;
  for (const std::int16_t lane : lanes) sum = static_cast<std::int16_t>(sum + lane);
  return sum;
}

/// How many thirds of the way from `from` to `to` each texel is.
Lanes thirdsAlong(const Channels& texels, const glm::vec3& from, const glm::vec3& to) {
  const glm::vec3 way = (to - from) * (3 / std::max(glm::dot(to - from, to - from), 1.F));
  const float start = 0.5F - glm::dot(from, way);
  Lanes thirds;
  for (int i = 0; i < 16; ++i) {
    const float along = start + way.r * float(texels[0][i]) + way.g * float(texels[1][i]) + way.b * float(texels[2][i]);
    thirds[i] = std::clamp<std::int16_t>(static_cast<std::int16_t>(along), 0, 3);
  }
  return thirds;
}

/// Sums about the mean colour, from which any line's error follows with no further look at the texels.
struct Moments {
  Moments(const Channels& texels, const glm::vec3& mean, const Lanes& thirds) {
    const auto sum = static_cast<float>(sumOf(thirds));
    meanThird = sum / 16;
    spread = static_cast<float>(dotOf(thirds, thirds)) - sum * meanThird;
    withColor = glm::vec3(dotOf(texels[0], thirds), dotOf(texels[1], thirds), dotOf(texels[2], thirds)) - sum * mean;
  }

  float meanThird, spread;
  glm::vec3 withColor;
};

/// From the first to the last texel along their principal axis.
std::array<glm::vec3, 2> principalEndpoints(const Channels& texels, const glm::vec3& mean) {
  glm::mat3 covariance;
  for (int a = 0; a < 3; ++a) {
    for (int b = a; b < 3; ++b)
      covariance[a][b] = covariance[b][a] = static_cast<float>(dotOf(texels[a], texels[b])) - 16 * mean[a] * mean[b];
  }
  const int widest = covariance[0][0] > std::max(covariance[1][1], covariance[2][2]) ? 0
                     : covariance[1][1] > covariance[2][2]                           ? 1
                                                                                     : 2;
  const glm::vec3 axis = glm::normalize(covariance * (covariance * covariance[widest]));
  const glm::i16vec3 steps(axis * 64.F);
  std::int16_t least = INT16_MAX, most = INT16_MIN;
  for (int i = 0; i < 16; ++i) {
    const auto along =
        static_cast<std::int16_t>(steps.r * texels[0][i] + steps.g * texels[1][i] + steps.b * texels[2][i]);
    least = std::min(least, along);
    most = std::max(most, along);
  }
  const float middle = glm::dot(glm::vec3(steps), mean);
  return {mean + axis * ((float(least) - middle) / 64), mean + axis * ((float(most) - middle) / 64)};
}

Bc1Words bestBc1(const Block& block) {
  Channels texels;
  const auto words = std::bit_cast<std::array<std::uint32_t, 16>>(block);
  std::uint32_t differing = 0;
  for (int i = 0; i < 16; ++i) {
    texels[0][i] = static_cast<std::int16_t>(words[i] & 0xFF);
    texels[1][i] = static_cast<std::int16_t>((words[i] >> 8) & 0xFF);
    texels[2][i] = static_cast<std::int16_t>((words[i] >> 16) & 0xFF);
    differing |= (words[i] ^ words[0]) & 0xFFFFFF;
  }
  if (differing == 0) return solidBlock(block[0]);

  // The endpoints are fitted by least squares to the texels' indices along the principal axis.
  const glm::vec3 mean = glm::vec3(sumOf(texels[0]), sumOf(texels[1]), sumOf(texels[2])) / 16.F;
  const auto [first, last] = principalEndpoints(texels, mean);
  const Moments rough(texels, mean, thirdsAlong(texels, first, last));
  const glm::vec3 slope = rough.withColor / std::max(rough.spread, 0.5F), start = mean - rough.meanThird * slope;
  Bc1Words best{nearest565(start), nearest565(start + 3.F * slope)};

  const glm::vec3 from(unpack565(best.first)), to(unpack565(best.second)), step = (to - from) / 3.F;
  const Lanes thirds = thirdsAlong(texels, from, to);
  const Moments fit(texels, mean, thirds);
  const glm::vec3 bias = from + fit.meanThird * step - mean;
  constexpr float kSolidRounding = 16;
  const float errorOverSolid = 16 * glm::dot(bias, bias) + glm::dot(step, fit.spread * step - 2.F * fit.withColor);
  if (errorOverSolid > kSolidRounding) return solidBlock(mean + 0.5F);
  for (int i = 0; i < 16; ++i) best.codes |= kCodeOfThird[thirds[i]] << (2 * i);
  return best;
}

}  // namespace

Block decodeBc1(const std::uint8_t* bytes, LastIndex last) {
  Bc1Words words;
  std::memcpy(static_cast<void*>(&words), bytes, sizeof(words));
  const glm::ivec4 first = unpack565(words.first), second = unpack565(words.second);
  std::array<Texel, 4> colors{first, second, (2 * first + second + 1) / 3, (first + 2 * second + 1) / 3};
  if (words.first <= words.second && last != LastIndex::kColor) {
    colors[2] = (first + second) / 2;
    colors[3] = {0, 0, 0, last == LastIndex::kTransparent ? 0 : 255};
  }
  Block block;
  for (int i = 0; i < 16; ++i) block[i] = colors[(words.codes >> (2 * i)) & 3];
  return block;
}

void encodeBc1(const Block& block, std::uint8_t* bytes) {
  Bc1Words words = bestBc1(block);
  if (words.first < words.second) words = {words.second, words.first, words.codes ^ 0x55555555};
  if (words.first == words.second) words.codes = 0;
  std::memcpy(bytes, &words, sizeof(words));
}

}  // namespace sconce::bc
