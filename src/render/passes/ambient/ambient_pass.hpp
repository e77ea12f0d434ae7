#pragma once

#include "render/lights/light_culler.hpp"
#include "render/passes/gbuffer/gbuffer.hpp"
#include "render/shading/ambient_types.h"
#include "render/shading/environment.hpp"

namespace sconce::render {

/// Adds ambient light and the sky to the radiance.
class AmbientPass {
 public:
  AmbientPass(gpu::Device& device, uvec2 size);

  /// The permutation that serves every scene, where the device does not take exact permutations.
  static Shader generalShader(uint32_t features);

  /// The light from all around. With bounce light that is the sky. Without, it is complete only after `add`.
  AmbientLight choose(const FrameContext& frame, const GpuScene& scene, const ViewLights& lights,
                      Environment& environment);
  /// Adds it to `radiance`, which holds the direct light. With bounce light it adds nothing.
  void add(const FrameContext& frame, const GpuScene& scene, const GBuffer& gbuffer, const ViewLights& lights,
           const AmbientLight& light, const gpu::Image& radiance);

 private:
  gpu::Buffer data_;
  gpu::Image noisyOcclusion_, occlusion_;
  AmbientData given_{};    // By the settings.
  bool surveyed_ = false;  // In the last frame.
};

}  // namespace sconce::render
