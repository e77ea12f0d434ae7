#include "render/gi/ray_queue.hpp"

#include <cstddef>

namespace sconce::render {
namespace {

Shader findHitsShader(uint32_t features) {
  return {"gi/find_hits.comp", {features & (kFeatureMaskedCasters | kFeatureTints)}};
}
Shader bounceShader(uint32_t features) { return {"gi/bounce_at_hits.comp", {features & kFeatureMaskedCasters}}; }
Shader lightHitsShader(uint32_t features) {
  return {"gi/light_hits.comp", {IrradianceCache::featuresOfHits(features)}};
}

}  // namespace

RayQueue::RayQueue(gpu::Device& device, VkDeviceSize capacity)
    : rays_(device, sizeof(RayQueues) + sizeof(QueuedRay) * capacity, "queued rays"),
      hits_(device, sizeof(QueuedHit) * capacity, "queued hits"),
      order_(device, sizeof(uint32_t) * (1 + capacity), "the order of queued rays") {}

std::vector<Shader> RayQueue::shadersFor(uint32_t features) {
  return {lightHitsShader(features), bounceShader(features), findHitsShader(features)};
}

void RayQueue::clear(gpu::Commands& commands) {
  // A row of workgroups runs even with no hit, to count the rays.
  constexpr RayQueues kIdle{kEmptyQueue, {{kQueueColumns, 1, 1}, 0}};
  commands.copy(commands.stage(std::span(&kIdle, 1)), rays_);
  commands.fill(order_, 0, 0, sizeof(uint32_t));
}

void RayQueue::copyCount(gpu::Commands& commands, const gpu::Buffer& to, VkDeviceSize offset) const {
  commands.copy(rays_, to, sizeof(uint32_t), offsetof(RayQueues, rays) + offsetof(QueueHead, count), offset);
}

void RayQueue::light(const FrameContext& frame, const LitScene& lit, const IrradianceCache& cache) {
  const gpu::Bindings bindings{lit, cache, *this, {kBindingQueuedHits, hits_}};
  const gpu::IndirectGroups hits{rays_, offsetof(RayQueues, hits)};
  frame.dispatch(findHitsShader(frame.features), gpu::IndirectGroups{rays_, offsetof(RayQueues, rays)}, bindings);
  frame.dispatch(bounceShader(frame.features), hits, bindings);
  frame.dispatch(lightHitsShader(frame.features), hits, bindings);
}

}  // namespace sconce::render
