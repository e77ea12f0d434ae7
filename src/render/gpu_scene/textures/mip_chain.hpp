#pragma once

#include <bit>
#include <span>
#include <vector>

#include <sconce/image.hpp>

#include "render/common/language.h"

namespace sconce::render {

inline uvec2 mipSize(uvec2 size, uint32_t level) { return glm::max(size >> level, 1U); }
inline uint32_t mipCount(uvec2 size) { return static_cast<uint32_t>(std::bit_width(std::max(size.x, size.y))); }

/// An image and its smaller levels, down to one texel. Each texel is the mean, in linear light, of the exact area that
/// it covers, so odd sizes lose no row.
class MipChain {
 public:
  struct Level {
    uvec2 size;
    const uint8_t* rgba;
  };

  /// The image must outlive it.
  MipChain(const Image& image, bool srgb);
  MipChain(const MipChain&) = delete;
  MipChain& operator=(const MipChain&) = delete;

  [[nodiscard]] std::span<const Level> levels() const { return levels_; }

 private:
  std::vector<Level> levels_;
  std::vector<std::vector<uint8_t>> smaller_;
};

}  // namespace sconce::render
