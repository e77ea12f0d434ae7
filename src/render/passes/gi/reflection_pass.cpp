#include "render/passes/gi/reflection_pass.hpp"

#include <cstddef>

namespace sconce::render {
namespace {

constexpr const char* kCollectShader = "passes/gi/collect_reflections.comp";

Shader listShader(uint32_t features) { return {"passes/gi/list_reflections.comp", {features & kFeatureLayers}}; }
Shader resolveShader(uint32_t features) { return {"passes/gi/resolve_reflections.comp", {features & kFeatureLayers}}; }
Shader mirrorShader(uint32_t features) {
  return {"passes/gi/trace_mirrors.comp", {IrradianceCache::featuresOfHits(features) | (features & kFeatureLayers)}};
}
Shader queueingShader(uint32_t features) {
  return {"passes/gi/queue_reflections.comp", {features & (kFeatureMaskedCasters | kFeatureLayers)}};
}

}  // namespace

ReflectionPass::ReflectionPass(gpu::Device& device, uvec2 size)
    : work_(device, sizeof(ReflectionWork), "the reflections' counters"),
      pixels_(device, sizeof(uint32_t) * (squareCount(size, kTileSize) + squareCount(size, 1)), "queued reflections"),
      sharpSamples_(device, sizeof(uvec2) * squareCount(size, 1), "sharp reflections"),
      glossySamples_(device, sizeof(uvec4) * squareCount(size, 2), "glossy reflections") {
  for (gpu::Buffer& history : reflections_) history = {device, sizeof(uvec2) * squareCount(size, 1), "reflections"};
}

std::vector<Shader> ReflectionPass::shadersFor(uint32_t features) {
  return {mirrorShader(features), queueingShader(features), listShader(features), resolveShader(features)};
}

gpu::Bindings ReflectionPass::bindings(const LitScene& lit, const RayQueue& queue, const GBuffer& gbuffer) const {
  return {lit,
          queue,
          gbuffer,
          {kBindingReflectionWork, work_},
          {kBindingReflectionQueue, pixels_},
          {kBindingSharpSamples, sharpSamples_},
          {kBindingGlossySamples, glossySamples_}};
}

gpu::IndirectGroups ReflectionPass::queuedPixels() const {
  return {work_, offsetof(ReflectionWork, pixels) + sizeof(QueueHead)};
}

void ReflectionPass::aim(const FrameContext& frame, const LitScene& lit, const RayQueue& queue, const GBuffer& gbuffer,
                         bool afresh) {
  gpu::Commands& commands = frame.commands;
  commands.pass("reflections");
  constexpr ReflectionWork kIdle{{kEmptyQueue, kEmptyQueue}, kEmptyQueue, 0};
  commands.copy(commands.stage(std::span(&kIdle, 1)), work_);
  commands.fill(sharpSamples_, 0, 0, sizeof(uvec2) * squareCount(frame.data.size, 1));
  commands.fill(glossySamples_, 0, 0, sizeof(uvec4) * squareCount(frame.data.size, 2));
  for (const gpu::Buffer& history : reflections_) {
    if (afresh) commands.fill(history, 0);
  }
  push_ = {push_.round + 1, lit.scene.materials.anySmoothNonMetal(), 0, queue.capacity()};
  const gpu::Bindings all = bindings(lit, queue, gbuffer);
  if (frame.settings.debug != DebugView::kIndirectLight)
    frame.dispatch(listShader(frame.features), frame.tiles(), all, push_);
  queue.copyCount(commands, work_, offsetof(ReflectionWork, raysAhead));
  frame.dispatch(queueingShader(frame.features), queuedPixels(), all, push_);
}

void ReflectionPass::collect(const FrameContext& frame, const LitScene& lit, const RayQueue& queue,
                             const GBuffer& gbuffer) {
  frame.commands.pass("reflections");
  frame.dispatch(kCollectShader, queuedPixels(), bindings(lit, queue, gbuffer), push_);
}

void ReflectionPass::add(const FrameContext& frame, const LitScene& lit, const IrradianceCache& cache, RayQueue& queue,
                         VkDeviceSize maxRaysAhead, const GBuffer& gbuffer, const gpu::Image& radiance) {
  frame.commands.pass("reflections");
  const gpu::Bindings all = bindings(lit, queue, gbuffer);
  frame.dispatch(mirrorShader(frame.features), gpu::IndirectGroups{work_, offsetof(ReflectionWork, pixels)},
                 {all, cache}, push_);
  // Only the GPU knows how many there are, so there are rounds for the worst case.
  const VkDeviceSize maxRays = maxRaysAhead + squareCount(frame.data.size, push_.queuesSharp != 0 ? 1 : 2);
  while (push_.firstRay + push_.rayCount < maxRays) {
    push_.firstRay += push_.rayCount;
    queue.clear(frame.commands);
    frame.dispatch(queueingShader(frame.features), queuedPixels(), all, push_);
    queue.light(frame, lit, cache);
    frame.dispatch(kCollectShader, queuedPixels(), all, push_);
  }
  frame.dispatch(resolveShader(frame.features), gpu::IndirectGroups{work_, offsetof(ReflectionWork, tiles)},
                 {all,
                  {kBindingRadiance, radiance},
                  {kBindingOldReflections, reflections_[1 - push_.round % 2]},
                  {kBindingReflections, reflections_[push_.round % 2]}},
                 push_);
}

}  // namespace sconce::render
