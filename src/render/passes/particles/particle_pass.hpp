#pragma once

#include "render/common/pending_image.hpp"
#include "render/common/tile_masks.hpp"
#include "render/gi/irradiance_cache.hpp"
#include "render/passes/fog/lit_fog.hpp"
#include "render/passes/gbuffer/gbuffer.hpp"
#include "render/passes/particles/particle_list.hpp"
#include "render/passes/particles/spark_light.hpp"
#include "render/passes/transparency/summary.hpp"
#include "render/shadows/reach_maps.hpp"

namespace sconce::render {

/// Simulates and draws particles, all in compute. Small sparks are splatted. The rest become sprites, which are sorted,
/// lit at probes, and blended tile by tile. Until a view has particles it makes no buffers, and without any it does
/// nothing.
class ParticlePass {
 public:
  /// Those that are specialised, for these features and settings.
  static std::vector<Shader> shadersFor(uint32_t features, const Settings& settings);

  /// Moves the particles, and makes and sorts their sprites.
  void place(const FrameContext& frame, const GpuScene& scene, const SceneBvh& bvh, const GBuffer& gbuffer);
  [[nodiscard]] bool any() const { return list_.count() > 0; }
  /// With bounce light, finds what surrounds the probes.
  void gather(const FrameContext& frame, const LitScene& lit, const IrradianceCache& cache, const GBuffer& gbuffer);
  /// Lights the sprites, and puts them over `radiance` and among the shaded fragments.
  void compose(const FrameContext& frame, const LitScene& lit, const ReachMaps& reachMaps, const GBuffer& gbuffer,
               const std::optional<LitFog>& fog, const FragmentLists& fragments, const TransparencySummary& summary,
               const gpu::Image& radiance);
  /// For when the summary is complete.
  std::optional<SparkLight> splatSparks(const FrameContext& frame, const GpuScene& scene, const GBuffer& gbuffer,
                                        const std::optional<LitFog>& fog, const TransparencySummary& summary);

  void bindTo(gpu::Bindings& bindings) const;

 private:
  void allocate(const FrameContext& frame);
  [[nodiscard]] gpu::IndirectGroups probeGroups() const;

  ParticleList list_;
  TileMasks masks_;
  gpu::Buffer work_, probeOwners_, probes_;
  gpu::GrowingBuffer looseSprites_{"sprites"}, sprites_{"sorted sprites"}, keys_{"the keys of sprites"},
      sparks_{"sparks"};
  PendingImage wisps_;
};

}  // namespace sconce::render
