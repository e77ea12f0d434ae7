#pragma once

#include <sconce/settings.hpp>
#include <sconce/statistics.hpp>

#include "render/common/frame_types.h"
#include "render/gpu_scene/gpu_scene.hpp"

namespace sconce::render {

/// What every pass of a frame is given.
struct FrameContext {
  gpu::Commands& commands;
  Pipelines& pipelines;
  const Settings& settings;
  const SceneData& scene;
  GpuScene& gpuScene;
  const FrameData& data;
  Frustum frustum;            ///< World space.
  uint32_t features = 0;      ///< The kFeature bits that shaders are specialised for.
  bool historyValid = false;  ///< The view's previous frame led up to this one.
  Statistics& statistics;     ///< For what the CPU knows; the GPU counts in Counters.
  float seconds = 0;          ///< Since the view's previous frame, for what adapts over time.

  /// A workgroup for each tile of 16 x 16 pixels.
  [[nodiscard]] gpu::Groups tiles() const { return {data.tiles.x, data.tiles.y}; }
  [[nodiscard]] gpu::Groups regions() const { return {data.regions.x, data.regions.y}; }
};

}  // namespace sconce::render
