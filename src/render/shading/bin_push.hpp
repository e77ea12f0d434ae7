#pragma once

#include <algorithm>

#include "render/common/frame_context.hpp"
#include "render/gpu_scene/gpu_scene.hpp"
#include "render/shading/shading_types.h"

namespace sconce::render {

inline bool hasEffectCasters(const GpuScene& scene) {
  return std::ranges::any_of(scene.effects.effects(), [](const auto& effect) {
    return effect.first->source.changesShadow() && !effect.second.instances.empty();
  });
}

/// For bin_tile.glsl. The shadows of effects need every point's own page, as no ray can stand in for it.
inline BinPush binPushFor(const FrameContext& frame, const GpuScene& scene) {
  const bool binned = frame.settings.lighting == Lighting::kTiled;
  return {binned, binned && !hasEffectCasters(scene)};
}

}  // namespace sconce::render
