#include "render/passes/gi/indirect_pass.hpp"

#include <cstddef>

namespace sconce::render {
namespace {

Shader applyShader(uint32_t features) { return {"passes/gi/apply_gather.comp", {features & kFeatureLayers}}; }
Shader resolveShader(uint32_t features) { return {"passes/gi/resolve_reflections.comp", {features & kFeatureLayers}}; }
Shader mirrorShader(uint32_t features) {
  return {"passes/gi/trace_reflections.comp",
          {IrradianceCache::featuresOfHits(features) | (features & kFeatureLayers), 0}};
}
Shader queueingShader(uint32_t features) {
  return {"passes/gi/trace_reflections.comp", {features & (kFeatureMaskedCasters | kFeatureLayers), 1}};
}

uint32_t shownBy(DebugView view) {
  return view == DebugView::kIndirectLight ? kShowIndirectLight
         : view == DebugView::kReflections ? kShowReflections
                                           : kShowAllLight;
}

}  // namespace

IndirectPass::IndirectPass(gpu::Device& device, uvec2 size)
    : work_(device, sizeof(ReflectionWork), "the reflections' counters"),
      queue_(device, sizeof(uint32_t) * (squareCount(size, kTileSize) + squareCount(size, 1)), "queued reflections"),
      sharpSamples_(device, sizeof(uvec2) * squareCount(size, 1), "sharp reflections"),
      glossySamples_(device, sizeof(uvec4) * squareCount(size, 2), "glossy reflections") {
  for (gpu::Buffer& history : reflections_) history = {device, sizeof(uvec2) * squareCount(size, 1), "reflections"};
}

std::vector<Shader> IndirectPass::shadersFor(uint32_t features) {
  return {mirrorShader(features), queueingShader(features), applyShader(features), resolveShader(features)};
}

void IndirectPass::run(const FrameContext& frame, const LitScene& lit, const IrradianceCache& cache, RayQueue& queue,
                       const GBuffer& gbuffer, const GatheredLight& gathered, const gpu::Image& radiance, bool afresh) {
  gpu::Commands& commands = frame.commands;
  commands.pass("indirect light");
  const ReflectionWork idle{{kEmptyQueue, kEmptyQueue}, kEmptyQueue};
  commands.copy(commands.stage(std::span(&idle, 1)), work_);
  commands.fill(sharpSamples_, 0, 0, sizeof(uvec2) * squareCount(frame.data.size, 1));
  commands.fill(glossySamples_, 0, 0, sizeof(uvec4) * squareCount(frame.data.size, 2));
  for (const gpu::Buffer& history : reflections_) {
    if (afresh) commands.fill(history, 0);
  }
  ApplyPush push{gathered.shift,
                 ++round_,
                 shownBy(frame.settings.debug),
                 skyScale(frame.settings),
                 lit.scene.materials.anySmoothNonMetal(),
                 0,
                 queue.capacity()};
  const gpu::Bindings bindings{
      lit, gbuffer, {kBindingRadiance, radiance}, {kBindingReflectionWork, work_}, {kBindingReflectionQueue, queue_}};
  frame.dispatch(applyShader(frame.features), frame.tiles(), {bindings, gathered}, push);

  commands.pass("reflections");
  const gpu::Bindings samples{bindings, {kBindingSharpSamples, sharpSamples_}, {kBindingGlossySamples, glossySamples_}};
  const gpu::IndirectGroups mirrors{work_, offsetof(ReflectionWork, pixels)},
      queued{work_, mirrors.offset + sizeof(QueueHead)};
  frame.dispatch(mirrorShader(frame.features), mirrors, {samples, cache, queue}, push);
  // The queue has room for a ray from each 2 x 2 pixels at least, so sharp ones may need several rounds.
  const VkDeviceSize maxRays = squareCount(frame.data.size, push.queuesSharp != 0 ? 1 : 2);
  for (; push.firstRay < maxRays; push.firstRay += push.rayCount) {
    queue.clear(commands);
    frame.dispatch(queueingShader(frame.features), queued, {samples, cache, queue}, push);
    queue.light(frame, lit, cache);
    frame.dispatch("passes/gi/collect_reflections.comp", queued, {samples, queue}, push);
  }
  frame.dispatch(resolveShader(frame.features), gpu::IndirectGroups{work_, offsetof(ReflectionWork, tiles)},
                 {samples,
                  {kBindingOldReflections, reflections_[1 - round_ % 2]},
                  {kBindingReflections, reflections_[round_ % 2]}},
                 push);
  if (frame.settings.debug == DebugView::kGiCells)
    frame.dispatch({"passes/gi/show_cells.comp", {kFeatureMaskedCasters}}, frame.tiles(), {bindings, cache});
}

}  // namespace sconce::render
