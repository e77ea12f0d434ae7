#include "render/ray_batch.hpp"

namespace sconce::render {

TracedBatch traceBatch(RenderCore& core, const RayBatch& batch) {
  gpu::Commands& commands = core.commands;
  const auto count = static_cast<uint32_t>(batch.rays.size());
  const gpu::Buffer constants(core.device, sizeof(FrameData), "the rays' eye");
  const gpu::Buffer rays(core.device, sizeof(TracedRay) * count, "rays");
  const gpu::Buffer hits(core.device, sizeof(TracedHit) * count, "hits");
  const gpu::Buffer readBack(core.device, sizeof(TracedHit) * count, "hits", gpu::MemoryUse::kReadback);
  const gpu::Pipeline& pipeline =
      core.pipelines({"tracing/trace_batch.comp",
                      {core.features(core.settings()) & kFeatureMaskedCasters, VkBool32{batch.visibilityAlone}}});
  const FrameData frame{.eye = batch.eye, .seenLayers = kAllLayers, .reflectedLayers = kAllLayers};

  gpu::PassTimer timer(core.device);
  commands.begin(&timer);
  commands.pass("upload");
  commands.copy(commands.stage(std::span(&frame, 1)), constants);
  commands.copy(commands.stage<TracedRay>(batch.rays), rays);
  for (int left = batch.repeats; left > 0; --left) {
    if (left == 1) commands.pass("rays");
    commands.dispatch(
        pipeline, {kRayBatchColumns, gpu::divideRoundingUp(count, kRayBatchColumns * kRayBatchGroupSize)},
        {core.gpuScene, core.bvh, {kBindingFrame, constants}, {kBindingBatchRays, rays}, {kBindingBatchHits, hits}},
        RayBatchPush{count, batch.kinds});
  }
  commands.pass("read back");
  commands.copy(hits, readBack, sizeof(TracedHit) * count);
  core.device.wait(commands.submit());

  std::vector<PassTime> passes;
  timer.read(passes);
  const auto* first = reinterpret_cast<const TracedHit*>(readBack.mapped());
  return {{first, first + count}, passes.at(1).milliseconds};
}

}  // namespace sconce::render
