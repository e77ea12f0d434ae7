#include "render/watchdog.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace sconce::render {

Watchdog::Load::Load(const Settings& settings, uvec2 drawnSize, std::size_t lightCount)
    : method(settings.lighting, settings.gi, settings.culling, settings.shadows, settings.shadowCache, settings.lod,
             settings.octree),
      pixels(static_cast<double>(drawnSize.x) * drawnSize.y),
      lights(static_cast<double>(lightCount) + 1) {}

uint32_t Watchdog::slicesFor(const Load& load, bool afresh) const {
  constexpr double kSliceMs = 100, kCostOfStartingAfresh = 8, kMaxSlices = 1024;
  // Of a small GPU, for each pixel: of a first frame, and of each light that `lighting=reference` tries.
  constexpr double kFirstFrameMs = 1e-3, kLightMs = 5e-7;
  const bool triesAll = std::get<Lighting>(load.method) == Lighting::kReference;
  double milliseconds = load.pixels * (kFirstFrameMs + (triesAll ? kLightMs * load.lights : 0));
  // Many more lights are a new level.
  if (last_ && last_->first.method == load.method && load.lights <= 4 * last_->first.lights + 16)
    milliseconds =
        last_->second * std::max(load.pixels / last_->first.pixels, 1.0) * (afresh ? kCostOfStartingAfresh : 1);
  return std::bit_ceil(static_cast<uint32_t>(std::min(std::ceil(milliseconds / kSliceMs), kMaxSlices)));
}

}  // namespace sconce::render
