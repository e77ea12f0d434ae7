#include "assets/textures/mip_chain.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <glm/gtc/color_space.hpp>

#include "assets/bc/levels.hpp"
#include "core/geometry.hpp"

namespace sconce {
namespace {

using glm::vec2, glm::vec3, glm::vec4;

/// Between bytes and linear values, by tables.
class ByteCoding {
 public:
  explicit ByteCoding(bool srgb) {
    for (std::size_t i = 0; i < decoded_.size(); ++i) {
      const vec3 value(static_cast<float>(i) / 255);
      decoded_[i] = (srgb ? glm::convertSRGBToLinear(value) : value).r;
    }
    for (std::size_t i = 0; i < encoded_.size(); ++i) {
      const vec3 value(static_cast<float>(i) / kSteps);
      encoded_[i] = static_cast<uint8_t>(std::lround(255 * (srgb ? glm::convertLinearToSRGB(value) : value).r));
    }
  }

  [[nodiscard]] float decode(uint8_t byte) const { return decoded_[byte]; }
  [[nodiscard]] uint8_t encode(float value) const { return encoded_[static_cast<int>(2 * kSteps * value + 1) / 2]; }

 private:
  static constexpr int kSteps = 255 * 64;  // Five to the darkest step of sRGB.
  std::array<float, 256> decoded_{};
  std::array<uint8_t, kSteps + 1> encoded_{};
};

const ByteCoding& byteCoding(bool srgb) {
  static const ByteCoding kLinear(false), kSrgb(true);
  return srgb ? kSrgb : kLinear;
}

/// A level's RGBA.
struct TexelGrid {
  Size size;
  uint8_t* bytes;

  [[nodiscard]] uint8_t* at(int x, int y) const { return bytes + 4 * (std::size_t(y) * size.width + x); }
};

// Each of the four kinds below reads a texel as four numbers whose mean is meaningful, and writes such a mean.

struct PlainTexels {
  const ByteCoding &color, &alpha = byteCoding(false);

  [[nodiscard]] vec4 read(const TexelGrid& grid, int x, int y) const {
    const uint8_t* in = grid.at(x, y);
    return {color.decode(in[0]), color.decode(in[1]), color.decode(in[2]), alpha.decode(in[3])};
  }
  void write(const vec4& mean, uint8_t* out) const {
    out[0] = color.encode(mean.r);
    out[1] = color.encode(mean.g);
    out[2] = color.encode(mean.b);
    out[3] = alpha.encode(mean.a);
  }
};

/// Premultiplied by alpha.
struct BlendedTexels {
  static constexpr float kMinWeight = 1e-5F;  // Gives a plain mean where all is hidden.
  PlainTexels plain;

  static vec4 weighted(const vec4& color, float alpha) { return vec4(vec3(color), 1) * (alpha + kMinWeight); }
  [[nodiscard]] vec4 read(const TexelGrid& grid, int x, int y) const {
    const vec4 color = plain.read(grid, x, y);
    return weighted(color, color.a);
  }
  void write(const vec4& mean, uint8_t* out) const { plain.write({vec3(mean) / mean.a, mean.a - kMinWeight}, out); }
};

/// Premultiplied by coverage: the share of the texel's square in which the filtered alpha passes the test.
struct MaskedTexels : BlendedTexels {
  float cutoff;  // Of 255.
  bool nearest;

  [[nodiscard]] float coverageAt(const TexelGrid& grid, int x, int y) const {
    const auto alphaAt = [&](int across, int down) {
      const int column = std::clamp(x + across, 0, grid.size.width - 1),
                row = std::clamp(y + down, 0, grid.size.height - 1);
      return static_cast<float>(grid.at(column, row)[3]);
    };
    const bool passes = alphaAt(0, 0) >= cutoff;
    bool onEdge = false;
    for (int i = 0; i < 9; ++i) onEdge |= (alphaAt(i % 3 - 1, i / 3 - 1) >= cutoff) != passes;
    if (nearest || !onEdge) return passes ? 1 : 0;

    constexpr int kPoints = 16;  // No two share a row or a column.
    float share = 0;
    for (int i = 0; i < kPoints; ++i) {
      const vec2 point = (vec2(i, i * 7 % kPoints) + 0.5F) / float{kPoints} - 0.5F, way = glm::abs(point);
      const int across = point.x < 0 ? -1 : 1, down = point.y < 0 ? -1 : 1;
      const float here = std::lerp(alphaAt(0, 0), alphaAt(across, 0), way.x);
      const float there = std::lerp(alphaAt(0, down), alphaAt(across, down), way.x);
      if (std::lerp(here, there, way.y) >= cutoff) share += 1.F / kPoints;
    }
    return share;
  }
  [[nodiscard]] vec4 read(const TexelGrid& grid, int x, int y) const {
    return weighted(plain.read(grid, x, y), coverageAt(grid, x, y));
  }
};

/// Unit vectors, whose mean is the shorter the more they spread (Toksvig, "Mipmapping Normal Maps").
struct NormalTexels {
  static float signedOf(uint8_t byte) { return static_cast<float>(byte) * (2.F / 255) - 1; }
  static uint8_t byteOf(float unit) { return static_cast<uint8_t>(static_cast<int>(510 * unit + 1) / 2); }

  static vec4 read(const TexelGrid& grid, int x, int y) {
    const vec2 slope(signedOf(grid.at(x, y)[3]), signedOf(grid.at(x, y)[1]));
    return {slope, std::sqrt(std::max(1 - glm::dot(slope, slope), 0.F)), 0};
  }
  static void write(const vec4& mean, uint8_t* out) {
    const float length = std::max(glm::length(mean), 1e-6F);
    out[0] = 255;
    out[1] = byteOf(0.5F + 0.5F * mean.y / length);
    out[2] = byteOf(std::sqrt(std::max(1 - length, 0.F)));
    out[3] = byteOf(0.5F + 0.5F * mean.x / length);
  }
};

/// From x, y and z. Where z is not above 0, as in a map of two channels, x and y are taken as they are.
void packNormals(Bytes& rgba) {
  for (uint8_t *texel = rgba.data(), *end = texel + rgba.size(); texel < end; texel += 4) {
    const int x = 2 * texel[0] - 255, y = 2 * texel[1] - 255, z = 2 * texel[2] - 255;
    constexpr int kRounding = 4 * 255;
    if (z > 0 && std::abs(x * x + y * y + z * z - 255 * 255) > kRounding) {
      NormalTexels::write({x, y, z, 0}, texel);
    } else {
      texel[3] = std::exchange(texel[0], 255);
      texel[2] = 0;
    }
  }
}

/// The shares that texels 2i, 2i + 1 and 2i + 2 of a line have in texel i of its half.
vec3 halvingWeights(int index, int length) {
  if (length == 1) return {1, 0, 0};
  const int half = length / 2;
  return length % 2 == 0 ? vec3(0.5F, 0.5F, 0) : vec3(half - index, half, index + 1) / static_cast<float>(length);
}

template <class Read>
std::vector<vec4> halved(Size fine, const Read& read) {
  const Size coarse = bc::levelSize(fine, 1);
  std::vector<vec4> means(std::size_t(coarse.width) * coarse.height);
  bc::forEachRow(coarse.height, 2 * fine.width, [&](int y) {
    std::vector<vec4> line(fine.width + 2, vec4(0));
    const vec3 rows = halvingWeights(y, fine.height);
    for (int row = 0; row < 3 && rows[row] > 0; ++row) {
      const float weight = rows[row];
      for (int x = 0; x < fine.width; ++x) line[x] += weight * read(x, 2 * y + row);
    }
    vec4* out = &means[std::size_t(y) * coarse.width];
    for (int x = 0; x < coarse.width; ++x) {
      const vec3 columns = halvingWeights(x, fine.width);
      out[x] = columns.x * line[2 * x] + columns.y * line[2 * x + 1] + columns.z * line[2 * x + 2];
    }
  });
  return means;
}

/// Works down from level `first`. In a later level that already exists, only `channel` is overwritten.
template <class Kind>
void addLevels(Size full, const Kind& kind, std::size_t first, std::size_t channel, std::vector<Bytes>& levels) {
  const TexelGrid start{bc::levelSize(full, first), levels[first].data()};
  std::vector<vec4> means;
  for (std::size_t level = first + 1; level < bc::fullLevelCount(full); ++level) {
    const Size fine = bc::levelSize(full, level - 1);
    means = level == first + 1 ? halved(fine, [&](int x, int y) { return kind.read(start, x, y); })
                               : halved(fine, [&](int x, int y) { return means[std::size_t(y) * fine.width + x]; });
    Bytes rgba(4 * means.size());
    for (std::size_t i = 0; i < means.size(); ++i) kind.write(means[i], &rgba[4 * i]);
    if (level == levels.size()) {
      levels.push_back(std::move(rgba));
    } else {
      for (std::size_t i = channel; i < rgba.size(); i += 4) levels[level][i] = rgba[i];
    }
  }
}

/// Gives transparent texels the next level's colour. Filtering mixes them into their neighbours, and tools tend to
/// leave them black.
void dilateColor(Size full, std::vector<Bytes>& levels) {
  for (std::size_t level = levels.size() - 1; level > 0; --level) {
    const TexelGrid coarse{bc::levelSize(full, level), levels[level].data()};
    const TexelGrid fine{bc::levelSize(full, level - 1), levels[level - 1].data()};
    for (int y = 0; y < fine.size.height; ++y) {
      for (int x = 0; x < fine.size.width; ++x) {
        if (fine.at(x, y)[3] > 0) continue;
        std::copy_n(coarse.at(std::min(x / 2, coarse.size.width - 1), std::min(y / 2, coarse.size.height - 1)), 3,
                    fine.at(x, y));
      }
    }
  }
}

}  // namespace

void completeMipChain(Size full, const TextureMeaning& meaning, std::vector<Bytes>& levels) {
  constexpr std::size_t kSpread = 2, kAlpha = 3;
  const PlainTexels plain{byteCoding(meaning.srgb)};
  if (meaning.onlyNormals()) {
    for (Bytes& level : levels) packNormals(level);
    addLevels(full, NormalTexels{}, 0, kSpread, levels);
  } else if (meaning.cutoff) {
    addLevels(full, MaskedTexels{{plain}, 255 * *meaning.cutoff, meaning.nearest}, 0, kAlpha, levels);
  } else if (meaning.blended) {
    addLevels(full, BlendedTexels{plain}, levels.size() - 1, kAlpha, levels);
  } else {
    addLevels(full, plain, levels.size() - 1, kAlpha, levels);
  }
  if (meaning.alphaHides() && !meaning.plain) dilateColor(full, levels);
}

}  // namespace sconce
