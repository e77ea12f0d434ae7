#pragma once

#include <array>

#include "render/gi/ray_queue.hpp"
#include "render/passes/gbuffer/gbuffer.hpp"
#include "render/passes/gi/gi_pass_types.h"

namespace sconce::render {

/// Traces the reflections of smooth surfaces. A frame calls `aim`, has the queue lit, and calls `collect` and `add`.
class ReflectionPass {
 public:
  ReflectionPass(gpu::Device& device, uvec2 size);

  /// Those that are specialised, for these features.
  static std::vector<Shader> shadersFor(uint32_t features);

  /// Adds as many rays as fit to those in the queue. `afresh` forgets the earlier frames.
  void aim(const FrameContext& frame, const LitScene& lit, const RayQueue& queue, const GBuffer& gbuffer, bool afresh);
  /// Takes their light from the queue.
  void collect(const FrameContext& frame, const LitScene& lit, const RayQueue& queue, const GBuffer& gbuffer);
  /// Traces the mirrors and the rays that did not fit behind at most `maxRaysAhead`, and adds all to the radiance.
  void add(const FrameContext& frame, const LitScene& lit, const IrradianceCache& cache, RayQueue& queue,
           VkDeviceSize maxRaysAhead, const GBuffer& gbuffer, const gpu::Image& radiance);

 private:
  [[nodiscard]] gpu::Bindings bindings(const LitScene& lit, const RayQueue& queue, const GBuffer& gbuffer) const;
  [[nodiscard]] gpu::IndirectGroups queuedPixels() const;

  gpu::Buffer work_, pixels_, sharpSamples_, glossySamples_;
  std::array<gpu::Buffer, 2> reflections_;
  ReflectionPush push_{};
};

}  // namespace sconce::render
