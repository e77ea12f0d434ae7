#pragma once

#include "render/common/frame_context.hpp"
#include "render/shading/environment.hpp"

namespace sconce::render {

/// Adds ambient light and the sky to the radiance.
class AmbientPass {
 public:
  AmbientPass(gpu::Device& device, uvec2 size);

  /// Builds the pipeline that a GPU uses for every scene.
  static void prepare(Pipelines& pipelines);

  /// Needs the direct light in the radiance. Leaves bound all that ambient_light.glsl reads, whatever the settings.
  void run(const FrameContext& frame, Environment& environment);

 private:
  void survey(const FrameContext& frame);
  void findOcclusion(const FrameContext& frame);

  gpu::Buffer data_;
  gpu::Image noisyOcclusion_, occlusion_;
  bool surveyed_ = false;  // In the last frame.
};

}  // namespace sconce::render
