#include "render/ambient/environment.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include <glm/packing.hpp>

#include "assets/decode_hdr.hpp"
#include "render/ambient/ambient_types.h"
#include "render/ambient/panorama.hpp"
#include "render/ambient/reflectance_table.hpp"

namespace sconce::render {
namespace {

constexpr VkFormat kFormat = VK_FORMAT_R16G16B16A16_SFLOAT;
constexpr uint32_t kMostSkyRows = 2048, kBlurredRows = 128, kLeastBlurredRows = 32;
constexpr float kBrightestTexel = 32768;

uvec2 toHalves(const vec3& value) { return {glm::packHalf2x16({value.x, value.y}), glm::packHalf2x16({value.z, 1})}; }

void append(std::vector<uvec2>& texels, const Panorama& panorama) {
  for (const vec3& texel : panorama.texels) texels.push_back(toHalves(texel));
}

PendingImage makeSky(gpu::Device& device, const HdrImage& image) {
  // Powers of two halve exactly from mip to mip.
  const uint32_t rows = std::min(std::bit_ceil(static_cast<uint32_t>(image.size.height)), kMostSkyRows);
  std::vector<uvec2> texels;
  append(texels, resampled(image, {2 * rows, rows}));
  return {device, {kFormat, 2 * rows, rows, 0, static_cast<uint32_t>(std::bit_width(rows))}, texels};
}

PendingImage makeBlurredSky(gpu::Device& device, const HdrImage& image) {
  const uvec2 size(2 * kBlurredRows, kBlurredRows);
  HdrImage reduced{{static_cast<int>(size.x), static_cast<int>(size.y)}, {}};
  for (const vec3& texel : resampled(image, size).texels)
    reduced.rgb.insert(reduced.rgb.end(), {texel.x, texel.y, texel.z});
  std::vector<uvec2> texels;
  for (uint32_t layer = 0; layer < kBlurredSkyLayers; ++layer) {
    const uint32_t rows = std::max(kBlurredRows >> layer, kLeastBlurredRows);
    const float alpha = std::ldexp(kLeastBlurredAlpha, static_cast<int>(layer));
    append(texels, enlarged(blurred(resampled(reduced, {2 * rows, rows}), alpha), size));
  }
  return {device, {kFormat, size.x, size.y, 0, 1, kBlurredSkyLayers}, texels};
}

PendingImage makeReflectanceTable(gpu::Device& device) {
  static const std::vector<uvec2> kTexels = [] {
    constexpr float kLast = kReflectanceTableSize - 1;
    std::vector<uvec2> texels;
    for (uint32_t y = 0; y < kReflectanceTableSize; ++y) {
      for (uint32_t x = 0; x < kReflectanceTableSize; ++x)
        texels.push_back(toHalves(directionalReflectance(x / kLast, y / kLast)));
    }
    return texels;
  }();
  return {device, {kFormat, kReflectanceTableSize, kReflectanceTableSize, 0}, kTexels};
}

}  // namespace

Environment::Environment(gpu::Device& device, const std::filesystem::path& path)
    : reflectance_(makeReflectanceTable(device)) {
  if (path.empty()) {
    sky_ = {device, {kFormat, 1, 1, 0}, std::vector(1, uvec2(0))};
    blurredSky_ = {device, {kFormat, 1, 1, 0, 1, 2}, std::vector(2, uvec2(0))};
    return;
  }
  HdrImage image = loadHdr(path);
  // Half floats then hold the brightest texel, and nine orders of magnitude below it.
  unit_ = std::max(*std::ranges::max_element(image.rgb), 1e-20F) / kBrightestTexel;
  for (float& value : image.rgb) value /= unit_;
  sky_ = makeSky(device, image);
  blurredSky_ = makeBlurredSky(device, image);
}

void Environment::bind(gpu::Commands& commands) {
  gpu::Device& device = commands.device();
  const VkSampler around = device.sampler(
      {.magnify = VK_FILTER_LINEAR, .minify = VK_FILTER_LINEAR, .wrapU = VK_SAMPLER_ADDRESS_MODE_REPEAT});
  sky_.bind(commands, kSlotSky, around);
  blurredSky_.bind(commands, kSlotBlurredSky, around);
  reflectance_.bind(commands, kSlotReflectanceTable, device.linearSampler());
}

}  // namespace sconce::render
