#include "render/shading/environment.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include <glm/packing.hpp>
#include <glm/trigonometric.hpp>

#include "assets/decode_hdr.hpp"
#include "render/material/dfg_table.hpp"
#include "render/shading/ambient_types.h"
#include "render/shading/panorama.hpp"

namespace sconce::render {
namespace {

constexpr VkFormat kFormat = VK_FORMAT_R16G16B16A16_SFLOAT;
constexpr uint32_t kMaxSkyRows = 2048, kPrefilteredRows = 128, kMinPrefilteredRows = 32;
constexpr float kBrightestTexel = 32768;

uvec2 toHalves(const vec3& value) { return {glm::packHalf2x16({value.x, value.y}), glm::packHalf2x16({value.z, 1})}; }

void append(std::vector<uvec2>& texels, const Panorama& panorama) {
  for (const vec3& texel : panorama.texels) texels.push_back(toHalves(texel));
}

PendingImage makeSky(gpu::Device& device, const HdrImage& image) {
  // Powers of two halve exactly from mip to mip.
  const uint32_t rows = std::min(std::bit_ceil(static_cast<uint32_t>(image.size.height)), kMaxSkyRows);
  std::vector<uvec2> texels;
  append(texels, resampled(image, {2 * rows, rows}));
  return {device, {kFormat, 2 * rows, rows, 0, static_cast<uint32_t>(std::bit_width(rows))}, "the sky", texels};
}

PendingImage makePrefiltered(gpu::Device& device, const HdrImage& image) {
  const uvec2 size(2 * kPrefilteredRows, kPrefilteredRows);
  HdrImage reduced{{static_cast<int>(size.x), static_cast<int>(size.y)}, {}};
  for (const vec3& texel : resampled(image, size).texels)
    reduced.rgb.insert(reduced.rgb.end(), {texel.x, texel.y, texel.z});
  std::vector<uvec2> texels;
  for (uint32_t layer = 0; layer < kPrefilteredLevels; ++layer) {
    const uint32_t rows = std::max(kPrefilteredRows >> layer, kMinPrefilteredRows);
    const float alpha = std::ldexp(kMinPrefilteredAlpha, static_cast<int>(layer));
    append(texels, enlarged(blurred(resampled(reduced, {2 * rows, rows}), alpha), size));
  }
  return {device, {kFormat, size.x, size.y, 0, 1, kPrefilteredLevels}, "the prefiltered environment", texels};
}

PendingImage makeDfgTable(gpu::Device& device) {
  static const std::vector<uvec2> kTexels = [] {
    constexpr float kLast = kDfgTableSize - 1;
    std::vector<uvec2> texels;
    for (uint32_t y = 0; y < kDfgTableSize; ++y) {
      for (uint32_t x = 0; x < kDfgTableSize; ++x) texels.push_back(toHalves(dfgTerms(x / kLast, y / kLast)));
    }
    return texels;
  }();
  return {device, {kFormat, kDfgTableSize, kDfgTableSize, 0}, "the DFG table", kTexels};
}

}  // namespace

Environment::Environment(gpu::Device& device, const std::filesystem::path& path, bool partsSun,
                         const ReadCallback& read)
    : dfg_(makeDfgTable(device)) {
  if (path.empty()) {
    sky_ = {device, {kFormat, 1, 1, 0}, "no sky", std::vector(1, uvec2(0))};
    prefiltered_ = {device, {kFormat, 1, 1, 0, 1, 2}, "no environment", std::vector(2, uvec2(0))};
    return;
  }
  HdrImage image = loadHdr(path, read);
  if (partsSun) sun_ = takeSun(image);
  // Half floats then hold the brightest texel, and nine orders of magnitude below it.
  unit_ = std::max(*std::ranges::max_element(image.rgb), 1e-20F) / kBrightestTexel;
  for (float& value : image.rgb) value /= unit_;
  sky_ = makeSky(device, image);
  prefiltered_ = makePrefiltered(device, image);
}

std::optional<PanoramaSun> Environment::sun(const Settings& settings) const {
  if (!sun_) return std::nullopt;
  const float angle = glm::radians(settings.environmentRotation), cosine = std::cos(angle), sine = std::sin(angle);
  const vec3& own = sun_->towards;
  return PanoramaSun{{cosine * own.x + sine * own.z, own.y, cosine * own.z - sine * own.x},
                     glm::min(sun_->lux * settings.environmentIntensity, 1e20F),
                     sun_->radius};
}

void AmbientLight::bindTo(gpu::Bindings& bindings) const {
  bindings.add({{kBindingAmbient, data},
                {kBindingSky, sky, aroundSampler},
                {kBindingPrefilteredEnvironment, prefiltered, aroundSampler},
                {kBindingDfgTable, dfg, linearSampler}});
}

AmbientLight Environment::with(gpu::Commands& commands, const gpu::Buffer& data) {
  gpu::Device& device = commands.device();
  const VkSampler around = device.sampler(
      {.magnify = VK_FILTER_LINEAR, .minify = VK_FILTER_LINEAR, .wrapU = VK_SAMPLER_ADDRESS_MODE_REPEAT});
  return {data,   sky_.uploaded(commands), prefiltered_.uploaded(commands), dfg_.uploaded(commands),
          around, device.linearSampler()};
}

}  // namespace sconce::render
