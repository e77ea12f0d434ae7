#pragma once

#include "render/lights/light_culler.hpp"
#include "render/passes/gbuffer/gbuffer.hpp"
#include "render/shading/environment.hpp"

namespace sconce::render {

/// Adds ambient light and the sky to the radiance.
class AmbientPass {
 public:
  AmbientPass(gpu::Device& device, uvec2 size);

  /// The one that serves every scene, where the device does not take exact permutations.
  static Shader generalShader(uint32_t features);

  /// Adds to `radiance`, which holds the direct light. Returns the light that it used, whatever the settings. With
  /// bounce light it adds nothing, and that light is the sky.
  AmbientLight run(const FrameContext& frame, const GpuScene& scene, const GBuffer& gbuffer, const ViewLights& lights,
                   Environment& environment, const gpu::Image& radiance);

 private:
  gpu::Buffer data_;
  gpu::Image noisyOcclusion_, occlusion_;
  bool surveyed_ = false;  // In the last frame.
};

}  // namespace sconce::render
