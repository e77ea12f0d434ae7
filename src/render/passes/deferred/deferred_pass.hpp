#pragma once

#include "render/lights/light_culler.hpp"
#include "render/passes/deferred/faint_light_sampler.hpp"
#include "render/passes/deferred/source_shader.hpp"
#include "render/passes/gbuffer/gbuffer.hpp"
#include "render/shadows/virtual_shadow_maps.hpp"
#include "render/tracing/scene_bvh.hpp"

namespace sconce::render {

/// Tiled deferred shading: finds the lights of each opaque pixel, and shades it with them.
class DeferredPass {
 public:
  DeferredPass(gpu::Device& device, uvec2 size);

  /// Those that are specialised, for these features and settings.
  static std::vector<Shader> shadersFor(uint32_t features, const Settings& settings);

  /// Lists each tile's lights, and marks the pixels' shadow pages.
  void bin(const FrameContext& frame, const GpuScene& scene, const GBuffer& gbuffer, const ViewLights& lights,
           const FaintLights& faint, const PageRequests& requests);
  /// Writes the radiance: emitted light, and direct light with its shadows.
  void shade(const FrameContext& frame, const GpuScene& scene, const SceneBvh& bvh, const GBuffer& gbuffer,
             const ViewLights& lights, const FaintLights& faint, const ShadowMaps& shadows, const gpu::Image& radiance);

  /// Tells how many shadow rays a frame has queued. The queue grows before it is full, since tiles that find it so are
  /// several times as slow.
  void expect(uint32_t shadowRays) { expectedShadowRays_ = shadowRays; }

 private:
  void fitShadowRayQueue(const FrameContext& frame);
  [[nodiscard]] gpu::Bindings queues() const;
  void traceShadowRays(const FrameContext& frame, const gpu::Bindings& bindings) const;

  gpu::Buffer lists_;
  gpu::Buffer work_, tileLights_, tileBits_, shadowRays_, slowTiles_;
  uint32_t expectedShadowRays_ = 0;
  SourceShader sources_;
};

}  // namespace sconce::render
