// Finds the quality that a GPU can keep up.

#include <algorithm>
#include <cmath>

#include "render/view_state.hpp"

namespace sconce {
namespace {

/// The shortest GPU time of a few frames, since a GPU's clock takes a while to rise. It stops early if that cannot
/// matter.
double steadyGpuMs(Renderer& renderer, const Camera& camera, Size size, double targetMs) {
  constexpr int kMaxFrames = 12;
  constexpr double kHopeless = 10;
  View view(renderer, size);
  view.draw(camera);  // It fills the caches.
  double least = HUGE_VAL;
  for (int frame = 0; frame < kMaxFrames; ++frame) {
    view.draw(camera);
    view.wait();
    least = std::min(least, view.statistics().gpuMs);
    if (least <= targetMs || least > kHopeless * targetMs) break;
  }
  return least;
}

}  // namespace

Quality Renderer::chooseQuality(const Camera& camera, Size size, float targetMs) {
  if (!(targetMs > 0)) throw Error(ErrorCode::kInvalidArgument, "the frame time to keep to must be above 0");
  state_->reader.check(camera);
  const Settings before = settings();
  const auto use = [&](Quality quality, float targetFrameMs) {
    Settings changed = before;
    changed.quality = quality;
    changed.targetFrameMs = targetFrameMs;
    setSettings(changed);
  };
  Quality best = Quality::kLow;
  try {
    for (const Quality quality : {Quality::kLow, Quality::kMedium, Quality::kHigh}) {
      use(quality, 0);
      if (steadyGpuMs(*this, camera, size, targetMs) > targetMs) break;
      best = quality;
    }
  } catch (const Error&) {
    setSettings(before);
    throw;
  }
  use(best, before.targetFrameMs);
  return best;
}

}  // namespace sconce
