#pragma once

#include <optional>

#include "render/common/frame_context.hpp"
#include "render/fog/fog_types.h"
#include "scene/scene_data.hpp"

namespace sconce::render {

/// The fog in a view, for medium.glsl.
struct FogMedium {
  gpu::Staged data;
  const gpu::Image& grid;
  VkSampler sampler;
  VkBool32 mayHaveVolumes;  ///< The value of that specialisation constant.
  bool hasVolumes;

  void bindTo(gpu::Bindings& bindings) const { bindings.add({{kBindingFog, data}, {kBindingFogGrid, grid, sampler}}); }
};

/// Sums the volumes that are in view into a grid along the lines of sight.
class FogGrid {
 public:
  /// Nothing if no fog is in view.
  std::optional<FogMedium> update(const FrameContext& frame, const SceneData& scene);

 private:
  /// Returns the metres to the farthest of them.
  float gatherVolumes(const FrameContext& frame, const SceneData& scene);

  std::vector<std::pair<float, const FogRecord*>> inView_;  // With their distances.
  std::vector<GpuFogVolume> volumes_;
  gpu::Image grid_;
};

}  // namespace sconce::render
