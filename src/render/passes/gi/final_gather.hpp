#pragma once

#include <array>

#include "render/gi/ray_queue.hpp"
#include "render/passes/gbuffer/gbuffer.hpp"
#include "render/passes/gi/gi_pass_types.h"

namespace sconce::render {

/// The light that arrives around each pixel's normal, for apply_gather.comp.
struct GatheredLight {
  const gpu::Image &surfaces, &light;
  uint32_t shift;  ///< From pixels to texels.

  void bindTo(gpu::Bindings& bindings) const {
    bindings.add({{kBindingGatherSurfaces, surfaces}, {kBindingGatheredLight, light}});
  }
};

/// Traces a ray for each 2 x 2 pixels, or for each pixel of a small picture, and filters them over space and then time.
class FinalGather {
 public:
  FinalGather(gpu::Device& device, uvec2 size);

  /// The most rays that it queues at once: at least one for each 2 x 2 pixels.
  static VkDeviceSize maxRays(uvec2 size);
  /// Those that are specialised, for these features.
  static std::vector<Shader> shadersFor(uint32_t features);

  /// Claims cells for an empty cache.
  void seed(const FrameContext& frame, const LitScene& lit, const IrradianceCache& cache, const GBuffer& gbuffer);
  /// `radiance` holds the direct light. `afresh` forgets the earlier frames, and traces more rays.
  GatheredLight run(const FrameContext& frame, const LitScene& lit, const IrradianceCache& cache, RayQueue& queue,
                    const GBuffer& gbuffer, const gpu::Image& radiance, bool afresh);

 private:
  struct History {
    gpu::Image light, state;
  };

  [[nodiscard]] uvec2 texels(const FrameContext& frame) const;
  void trace(const FrameContext& frame, const LitScene& lit, const IrradianceCache& cache, RayQueue& queue,
             const gpu::Bindings& bindings, uint32_t rayCount);
  void filter(const FrameContext& frame);

  GatherPush push_;
  uint32_t quietFrames_ = 0;
  gpu::Image surfaces_, rays_;
  std::array<gpu::Image, 2> samples_;  // Of each pair the latest comes first.
  std::array<History, 2> histories_;
  std::array<gpu::Buffer, 2> beacons_;
  gpu::GrowingBuffer lastEmission_{"the last emission"};
};

}  // namespace sconce::render
