#pragma once

#include "render/gi/irradiance_cache.hpp"
#include "render/gi/ray_queue_types.h"

namespace sconce::render {

/// Finds the light that comes back along many rays, for ray_queue.glsl. Each of the three stages has a dispatch of
/// its own, since one shader for all needs so many registers that a GPU is mostly idle (Laine, Karras and Aila,
/// "Megakernels Considered Harmful").
class RayQueue {
 public:
  RayQueue(gpu::Device& device, VkDeviceSize capacity);

  /// For these features.
  static std::vector<Shader> shadersFor(uint32_t features);

  [[nodiscard]] uint32_t capacity() const { return static_cast<uint32_t>(hits_.size() / sizeof(QueuedHit)); }
  void clear(gpu::Commands& commands);
  /// How many rays are queued so far.
  void copyCount(gpu::Commands& commands, const gpu::Buffer& to, VkDeviceSize offset) const;
  void light(const FrameContext& frame, const LitScene& lit, const IrradianceCache& cache);

  void bindTo(gpu::Bindings& bindings) const {
    bindings.add({{kBindingQueuedRays, rays_}, {kBindingRayOrder, order_}});
  }

 private:
  gpu::Buffer rays_, hits_, order_;
};

}  // namespace sconce::render
