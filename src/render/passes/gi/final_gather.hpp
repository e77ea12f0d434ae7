#pragma once

#include <array>

#include "render/gi/ray_queue.hpp"
#include "render/passes/gbuffer/gbuffer.hpp"
#include "render/passes/gi/gi_pass_types.h"

namespace sconce::render {

/// Traces a ray for each 2 x 2 pixels, or for each pixel of a small picture, and filters them over space and then time.
/// A frame calls `aim`, has the queue lit, and calls `add`.
class FinalGather {
 public:
  FinalGather(gpu::Device& device, uvec2 size);

  /// The most rays that it queues at once: at least one for each 2 x 2 pixels.
  static VkDeviceSize maxRays(uvec2 size);
  /// Those that are specialised, for these features.
  static std::vector<Shader> shadersFor(uint32_t features);

  [[nodiscard]] VkDeviceSize maxRaysIn(const FrameContext& frame) const { return squareCount(texels(frame), 1); }
  /// Claims cells for an empty cache.
  void seed(const FrameContext& frame, const LitScene& lit, const IrradianceCache& cache, const GBuffer& gbuffer);
  /// Empties the queue, and queues this frame's rays. `afresh` forgets the earlier frames.
  void aim(const FrameContext& frame, const LitScene& lit, const IrradianceCache& cache, RayQueue& queue,
           const GBuffer& gbuffer, bool afresh);
  /// Adds their light and the sky to `radiance`, which holds the direct light. With no history it traces more rays.
  void add(const FrameContext& frame, const LitScene& lit, const IrradianceCache& cache, RayQueue& queue,
           const GBuffer& gbuffer, const gpu::Image& radiance);

 private:
  struct History {
    gpu::Image light, state;
  };

  [[nodiscard]] uvec2 texels(const FrameContext& frame) const;
  /// Its own resources, as they stand, with `inputs`.
  [[nodiscard]] gpu::Bindings bindings(const gpu::Bindings& inputs) const;
  void queueRays(const FrameContext& frame, RayQueue& queue, const gpu::Bindings& inputs);
  void collectRays(const FrameContext& frame, const gpu::Bindings& inputs);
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
