#include "render/passes/particles/wisp_noise.hpp"

#include <algorithm>

#include <glm/gtc/noise.hpp>

namespace sconce::render {

PendingImage makeWispNoise(gpu::Device& device) {
  constexpr uint32_t kSide = 192;
  constexpr int kOctaves = 4;
  std::vector<uint8_t> texels;
  for (uint32_t y = 0; y < kSide; ++y) {
    for (uint32_t x = 0; x < kSide; ++x) {
      glm::vec2 point = glm::vec2(x, y) * (5.5F / kSide);
      float sum = 0.5F, amplitude = 0.27F;
      for (int octave = 0; octave < kOctaves; ++octave, amplitude *= 0.52F) {
        sum += amplitude * glm::simplex(point);
        point = 2.03F * point + 7.F;
      }
      texels.push_back(static_cast<uint8_t>(255 * std::clamp(sum, 0.F, 1.F)));
    }
  }
  return {device, {VK_FORMAT_R8_UNORM, kSide, kSide, 0}, "wisps", texels};
}

}  // namespace sconce::render
