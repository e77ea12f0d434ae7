#pragma once

#include "render/passes/gi/final_gather.hpp"

namespace sconce::render {

/// Adds gathered light, traced reflections and the sky to the radiance.
class IndirectPass {
 public:
  IndirectPass(gpu::Device& device, uvec2 size);

  /// Those that are specialised, for these features.
  static std::vector<Shader> shadersFor(uint32_t features);

  /// `afresh` forgets the earlier frames.
  void run(const FrameContext& frame, const LitScene& lit, const IrradianceCache& cache, RayQueue& queue,
           const GBuffer& gbuffer, const GatheredLight& gathered, const gpu::Image& radiance, bool afresh);

 private:
  gpu::Buffer work_, queue_, sharpSamples_, glossySamples_;
  std::array<gpu::Buffer, 2> reflections_;
  uint32_t round_ = 0;
};

}  // namespace sconce::render
