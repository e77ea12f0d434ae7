#include "render/scale_controller.hpp"

#include <algorithm>
#include <cmath>

namespace sconce::render {

float ScaleController::scale(const Settings& settings, uvec2 pictureSize) const {
  const ScaleRange range = scaleRangeOf(settings, pictureSize);
  return settings.targetFrameMs == 0 ? range.max : std::min(std::max(scale_, range.min), range.max);
}

void ScaleController::measure(const Settings& settings, uvec2 pictureSize, float drawnScale, double gpuMs) {
  // It aims a little under the target, and rests in a band around that. It falls fast, though not so that one slow
  // frame shows, and rises slowly.
  constexpr double kAim = 0.93, kBand = 0.06;
  constexpr float kLargestFall = 0.1F, kLargestRise = 0.01F;
  scale_ = scale(settings, pictureSize);
  if (settings.targetFrameMs == 0 || !(gpuMs > 0)) return;
  const double load = gpuMs / settings.targetFrameMs;
  if (std::abs(load - kAim) < kBand) return;
  const float fitting = drawnScale * static_cast<float>(std::sqrt(kAim / load));
  scale_ = load > kAim ? std::clamp(fitting, scale_ - kLargestFall, scale_)
                       : std::clamp(fitting, scale_, scale_ + kLargestRise);
}

}  // namespace sconce::render
