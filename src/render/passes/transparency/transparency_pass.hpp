#pragma once

#include "render/geometry/draw_queue.hpp"
#include "render/gi/irradiance_cache.hpp"
#include "render/lights/light_culler.hpp"
#include "render/passes/fog/lit_fog.hpp"
#include "render/passes/gbuffer/gbuffer.hpp"
#include "render/passes/transparency/summary.hpp"
#include "render/shading/environment.hpp"
#include "render/shadows/virtual_shadow_maps.hpp"
#include "render/tracing/scene_bvh.hpp"

namespace sconce::render {

/// What a renderer's views share of the pass.
struct TransparencyPipelines {
  explicit TransparencyPipelines(const Pipelines& pipelines);

  SurfacePipelines surfaces;
  EffectPipelines forward{EffectStage::kForward, {}};
};

/// Order-independent transparency, for glass and blended surfaces. Their fragments are collected in a list for each
/// pixel, are marked and lit as opaque pixels are, and are composed in order of depth. Far ones merge if they do not
/// fit. A scene without them makes no large buffers, and a view without them dispatches nothing.
class TransparencyPass {
 public:
  TransparencyPass(gpu::Device& device, TransparencyPipelines& pipelines);

  /// Those that are specialised, for these features and settings.
  static std::vector<Shader> shadersFor(uint32_t features, const Settings& settings);

  /// Draws the transparent instances that are in `queue`.
  void collect(const FrameContext& frame, const GpuScene& scene, DrawQueue& queue, const GBuffer& gbuffer);
  [[nodiscard]] FragmentLists lists() const;
  /// Lists the lights of each tile's fragments, and marks their shadow pages.
  void bin(const FrameContext& frame, const GpuScene& scene, const ViewLights& lights, const PageRequests& requests);
  /// The depth of each pixel's nearest fragment, or 0. Null if the scene has nothing transparent.
  const gpu::Image* findFront(const FrameContext& frame);
  /// With bounce light, finds what surrounds each fragment.
  void gather(const FrameContext& frame, const LitScene& lit, const IrradianceCache& cache, const GBuffer& gbuffer);
  /// Lights and sorts the fragments. `radiance` is what effects see behind them.
  void shade(const FrameContext& frame, const GpuScene& scene, const SceneBvh& bvh, const GBuffer& gbuffer,
             const ViewLights& lights, const ShadowMaps& shadows, const AmbientLight& ambient,
             const std::optional<LitFog>& fog, const gpu::Image& radiance);
  /// An empty one, for particles and then `compose` to fill.
  TransparencySummary beginSummary(const FrameContext& frame, bool withParticles);
  /// Puts the fragments over `radiance`.
  void compose(const FrameContext& frame, const GBuffer& gbuffer, const TransparencySummary& summary,
               const gpu::Image& radiance);

  /// Whether the last frame's scene had anything transparent, and the budget allows more room than it had.
  [[nodiscard]] bool mayGrow() const { return active_ && mayGrow_; }
  /// Makes later frames keep room for what one has had, and some to spare.
  void expect(uint32_t fragments, bool merged);

  void bindTo(gpu::Bindings& bindings) const;

 private:
  void allocate(const FrameContext& frame, const GpuScene& scene);
  [[nodiscard]] gpu::IndirectGroups tiles() const;

  TransparencyPipelines& pipelines_;
  gpu::Buffer work_, fragments_, heads_, tiles_, lightLists_, transmissionMips_, surroundings_, motions_, composed_;
  gpu::Buffer effectFragments_;  // Made once an effect draws forward.
  gpu::Buffer fragmentLayers_;   // One record, until a transparent material's layers vary.
  gpu::Buffer summary_;          // These two are made once they are asked for.
  gpu::Image front_;
  uvec2 listedSize_{0};  // For which the light lists are laid out.
  VkDeviceSize expected_ = 0;
  uint32_t capacity_ = 0;
  bool active_ = false, mayGrow_ = false;
};

}  // namespace sconce::render
