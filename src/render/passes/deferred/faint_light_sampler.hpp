#pragma once

#include "render/passes/deferred/deferred_types.h"
#include "render/passes/gbuffer/gbuffer.hpp"
#include "render/shadows/reach_maps.hpp"

namespace sconce::render {

/// Which of each pixel's lights are faint, for faint_regions.glsl.
struct FaintLights {
  const gpu::Buffer& regions;

  void bindTo(gpu::Bindings& bindings) const { bindings.add({{kBindingFaintRegions, regions}}); }
};

/// Bounds what a pixel costs where hundreds of lights reach it: the faint ones get no pages, and are summed by groups
/// of pixels with one shadow ray each. In a scene that is not crowded it records nothing.
class FaintLightSampler {
 public:
  FaintLightSampler(gpu::Device& device, uvec2 size);

  static std::vector<Shader> shadersFor(uint32_t features);

  /// Widens the reach maps by what scout rays from the pixels find, and then chooses each region's threshold.
  FaintLights choose(const FrameContext& frame, const GpuScene& scene, const SceneBvh& bvh, const GBuffer& gbuffer,
                     const ViewLights& lights, const ReachMaps& reachMaps);
  void add(const FrameContext& frame, const GpuScene& scene, const SceneBvh& bvh, const GBuffer& gbuffer,
           const ViewLights& lights, const ReachMaps& reachMaps, const gpu::Image& radiance);

 private:
  gpu::Buffer regions_, lists_;
  gpu::Image samples_, rows_;
};

}  // namespace sconce::render
