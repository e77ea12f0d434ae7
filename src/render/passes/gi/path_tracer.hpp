#pragma once

#include "render/gi/irradiance_cache.hpp"
#include "render/passes/gbuffer/gbuffer.hpp"

namespace sconce::render {

/// The slow twin of the cache, the gather and reflections. While nothing changes, each frame adds paths to their mean.
class PathTracer {
 public:
  PathTracer(gpu::Device& device, uvec2 size);

  /// Adds indirect light and the sky to `radiance`.
  void run(const FrameContext& frame, const LitScene& lit, const GBuffer& gbuffer, const gpu::Image& radiance);

 private:
  gpu::Image sums_;
  uint32_t pathCount_ = 0;
  Frustum frustum_{};
  Settings settings_;
  uint32_t sceneVersion_ = 0;
};

}  // namespace sconce::render
