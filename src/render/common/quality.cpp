#include "render/common/quality.hpp"

#include <algorithm>
#include <cmath>

namespace sconce::render {
namespace {

struct Preset {
  float scale, minScale;
  Budgets budgets;
  BouncePace pace{8, 300'000};
};

const Settings kDefaults;

/// The costs of shadow pages, light lists, rays and the irradiance cache all follow the render resolution, so the scale
/// lowers them together without weakening any test against light leaks.
Preset presetOf(Quality quality) {
  if (quality == Quality::kLow) return {0.5F, 0.35F, {36, 512, 64}, {16, 50'000}};
  if (quality == Quality::kMedium) return {0.75F, 0.5F, {128, 1024, 128}};
  return {1, 0.5F, {kDefaults.shadowMemoryMb, kDefaults.textureMemoryMb, kDefaults.transparencyMemoryMb}};
}

int inForce(const Settings& settings, int Settings::*field, int preset) {
  return settings.*field == kDefaults.*field ? preset : settings.*field;
}

}  // namespace

BouncePace bouncePaceOf(const Settings& settings) { return presetOf(settings.quality).pace; }

Budgets budgetsOf(const Settings& settings) {
  const Budgets preset = presetOf(settings.quality).budgets;
  return {inForce(settings, &Settings::shadowMemoryMb, preset.shadows),
          inForce(settings, &Settings::textureMemoryMb, preset.textures),
          inForce(settings, &Settings::transparencyMemoryMb, preset.transparency)};
}

ScaleRange scaleRangeOf(const Settings& settings, uvec2 pictureSize) {
  // A preset does not scale below this: a smaller picture is cheap, and needs all its pixels.
  constexpr float kMinPixels = 640 * 400;
  const Preset preset = presetOf(settings.quality);
  const float pixels = static_cast<float>(pictureSize.x) * static_cast<float>(pictureSize.y);
  const float fitting = std::clamp(std::sqrt(kMinPixels / pixels), preset.scale, 1.F);
  const float maxScale = settings.renderScale.value_or(fitting);
  return {settings.renderScaleMin.value_or(preset.minScale), maxScale, maxScale > fitting ? 1 : fitting};
}

}  // namespace sconce::render
