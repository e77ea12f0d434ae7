#pragma once

#include "render/gi/irradiance_cache.hpp"
#include "render/passes/fog/lit_fog.hpp"
#include "render/passes/gbuffer/gbuffer.hpp"
#include "render/shadows/reach_maps.hpp"

namespace sconce::render {

/// Lights the fog along a ray for each 4 x 4 pixels, or each 2 x 2 of a small picture.
/// Until a view has fog it makes no images, and without fog it does nothing.
class FogPass {
 public:
  /// Those that are specialised, for these features and settings.
  static std::vector<Shader> shadersFor(uint32_t features, const Settings& settings);

  /// Returns whether there is any fog.
  bool begin(const FrameContext& frame, const GpuScene& scene);
  /// Chooses the rays and their lights. `frontDepth` is that of the nearest glass, or null.
  void aim(const FrameContext& frame, const LitScene& lit, const ReachMaps& reachMaps, const GBuffer& gbuffer,
           const gpu::Image* frontDepth);
  /// Finds the direct light along the rays.
  void light(const FrameContext& frame, const LitScene& lit);
  /// With bounce light, finds what surrounds the rays.
  void gather(const FrameContext& frame, const LitScene& lit, const IrradianceCache& cache);
  /// Puts the fog over `radiance`.
  std::optional<LitFog> apply(const FrameContext& frame, const LitScene& lit, const GBuffer& gbuffer,
                              const gpu::Image& radiance);

 private:
  [[nodiscard]] gpu::Groups groups() const;
  [[nodiscard]] gpu::Bindings bindings(const LitScene& lit, const FogMedium& medium) const;

  FogGrid grid_;
  std::optional<FogMedium> medium_;
  FogPush push_{};
  uvec2 texels_{0};
  gpu::Image rays_, samples_, light_;
  std::array<gpu::Image, 2> sunlight_;  // This frame's, and the last one's.
  uint32_t lastOrdinal_ = 0;            // Of the view's last frame with fog.
  gpu::Buffer lists_;
};

}  // namespace sconce::render
