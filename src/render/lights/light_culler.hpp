#pragma once

#include "render/common/frame_context.hpp"
#include "render/gpu_scene/gpu_scene.hpp"
#include "render/gpu_scene/subtrees.hpp"
#include "render/lights/light_types.h"

namespace sconce::render {

/// The lights that may reach what a view shows, for view_lights.glsl.
struct ViewLights {
  const gpu::Buffer& lights;
  const gpu::Buffer& reached;

  void bindTo(gpu::Bindings& bindings) const {
    bindings.add({{kBindingViewLights, lights}, {kBindingLightsReached, reached}});
  }
};

/// Walks the lights' octree against the frustum and the depth pyramid.
class LightCuller {
 public:
  /// `named` are the scene's lights that fixed16 is to use, if the caller chose any.
  ViewLights run(const FrameContext& frame, const GpuScene& scene, const gpu::Buffer& depthPyramid,
                 const std::optional<std::vector<uint32_t>>& named);

 private:
  gpu::GrowingBuffer lights_{"view lights"}, reached_{"lights reached"};
  Subtrees subtrees_;
  std::vector<uint32_t> listed_;
};

/// Room for the lists of light_lists.glsl, for a picture of that size.
gpu::Buffer makeLightLists(gpu::Device& device, uvec2 size);

}  // namespace sconce::render
