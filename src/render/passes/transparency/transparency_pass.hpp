#pragma once

#include "render/geometry/draw_queue.hpp"
#include "render/gi/irradiance_cache.hpp"
#include "render/lights/light_culler.hpp"
#include "render/passes/fog/lit_fog.hpp"
#include "render/passes/gbuffer/gbuffer.hpp"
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
/// pixel, are marked and lit as opaque pixels are, and are composed in order of depth. A scene without them makes no
/// buffers, and a view without them dispatches nothing.
class TransparencyPass {
 public:
  explicit TransparencyPass(TransparencyPipelines& pipelines) : pipelines_(pipelines) {}

  /// Those that are specialised, for these features and settings.
  static std::vector<Shader> shadersFor(uint32_t features, const Settings& settings);

  /// Draws the transparent instances that are in `queue`.
  void collect(const FrameContext& frame, const GpuScene& scene, DrawQueue& queue, const GBuffer& gbuffer);
  /// Lists the lights of each tile's fragments, and marks their shadow pages.
  void bin(const FrameContext& frame, const GpuScene& scene, const ViewLights& lights, const PageRequests& requests);
  /// The depth of each pixel's nearest fragment, or 0. Null if the scene has nothing transparent.
  const gpu::Image* findFront(const FrameContext& frame);
  /// With bounce light, finds what surrounds each fragment.
  void gather(const FrameContext& frame, const LitScene& lit, const IrradianceCache& cache, const GBuffer& gbuffer);
  /// Lights the fragments, and puts them over `radiance`.
  void compose(const FrameContext& frame, const GpuScene& scene, const SceneBvh& bvh, const GBuffer& gbuffer,
               const ViewLights& lights, const ShadowMaps& shadows, const AmbientLight& ambient,
               const std::optional<LitFog>& fog, const gpu::Image& radiance);
  /// For after that: adds them to how much of the background is covered.
  void cover(const FrameContext& frame, const gpu::Image& coverage);

  /// How many fragments the last frame had room for; 0 if its scene had nothing transparent.
  [[nodiscard]] uint32_t capacity() const { return active_ ? capacity_ : 0; }
  /// Makes later frames keep room for that many fragments, and some to spare.
  void expect(uint32_t fragments) { expected_ = std::max(expected_, fragments); }

  void bindTo(gpu::Bindings& bindings) const;

 private:
  void allocate(const FrameContext& frame, const GpuScene& scene);
  [[nodiscard]] gpu::IndirectGroups tiles() const;

  TransparencyPipelines& pipelines_;
  gpu::Buffer fragments_, heads_, tiles_, work_, lightLists_, transmissionMips_;
  gpu::Buffer effectFragments_;  // Made once an effect draws forward.
  gpu::Buffer fragmentLayers_;   // One record, until a transparent material's layers vary.
  gpu::Buffer surroundings_;
  gpu::Image composed_;
  gpu::Image front_;  // Made once it is asked for.
  uint32_t capacity_ = 0, expected_ = 0;
  bool active_ = false;
};

}  // namespace sconce::render
