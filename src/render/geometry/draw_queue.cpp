#include "render/geometry/draw_queue.hpp"

#include <algorithm>

namespace sconce::render {
namespace {

/// Makes an empty INSTANCE_LIST with room for all of the scene's instances.
void clearInstanceList(gpu::Commands& commands, const GpuScene& scene, gpu::GrowingBuffer& list) {
  constexpr std::array<uint32_t, 4> kEmpty{0, 1, 1, 0};
  list.reserve(commands, sizeof(kEmpty) + VkDeviceSize{4} * scene.instances.size());
  commands.copy(commands.stage<uint32_t>(kEmpty), list.buffer());
}

void drawOneByOne(const FrameContext& frame, const GpuScene& scene, std::span<const uint32_t> instances) {
  for (const uint32_t instance : instances) {
    const GpuBatch& batch = scene.batches.records()[scene.instances.batchOf(instance)];
    vkCmdDrawIndexed(frame.commands.handle(), batch.indexCount, 1, batch.firstIndex, 0, instance);
    ++frame.statistics.drawCalls;
    ++frame.statistics.instancesDrawn;
    frame.statistics.trianglesDrawn += batch.triangleCount;
  }
}

/// A hull shows back faces alone.
void setFaces(VkCommandBuffer commands, const DrawState& state, bool hull) {
  vkCmdSetCullMode(commands, hull                ? VK_CULL_MODE_FRONT_BIT
                             : state.doubleSided ? VK_CULL_MODE_NONE
                                                 : VK_CULL_MODE_BACK_BIT);
  vkCmdSetFrontFace(commands, state.mirrored ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE);
}

}  // namespace

std::vector<uint32_t> cullOnCpu(const FrameContext& frame, const GpuScene& scene, GroupRange groups) {
  const auto groupOf = [&](uint32_t instance) {
    return scene.batches.records()[scene.instances.batchOf(instance)].group;
  };
  std::vector<uint32_t> passed;
  for (uint32_t i = 0; i < scene.instances.size(); ++i) {
    if (scene.instances.batchOf(i) == kNone || groupOf(i) < groups.first || groupOf(i) >= groups.end) continue;
    if ((scene.source.instances[i].layers & frame.data.seenLayers) == 0) continue;
    if (frame.settings.culling == Culling::kOff || frame.frustum.touches(scene.source.instances[i].bounds))
      passed.push_back(i);
  }
  std::ranges::stable_sort(passed, {}, groupOf);
  return passed;
}

void DrawQueue::begin(const FrameContext& frame, const GpuScene& scene) {
  gpu::Commands& commands = frame.commands;
  const std::size_t batchCount = scene.batches.records().size();
  drawList_.reserve(commands, VkDeviceSize{4} * scene.batches.drawListLength());
  queuedIn_.reserve(commands, VkDeviceSize{4} * scene.instances.size());
  commands_.reserve(commands, sizeof(VkDrawIndexedIndirectCommand) * batchCount);
  clearInstanceList(commands, scene, queued_);
  commands.fill(batchCounts_.reserve(commands, sizeof(uvec2) * batchCount), 0);
  commands.fill(commandCounts_.reserve(commands, 4 * kMaxPhases * scene.batches.groups().size()), 0);
  clusters_.begin(frame, scene);
  phase_ = 0;
}

void DrawQueue::bindTo(gpu::Bindings& bindings) const {
  bindings.add({{kBindingDrawList, drawList_.buffer()},
                {kBindingBatchCounts, batchCounts_.buffer()},
                {kBindingQueuedIn, queuedIn_.buffer()},
                {kBindingQueued, queued_.buffer()}});
}

void DrawQueue::queuePrevious(const FrameContext& frame, const GpuScene& scene, const gpu::Buffer& depthPyramid) {
  frame.dispatch(
      "geometry/cull_previous.comp", gpu::IndirectGroups{visibleBefore_.buffer()},
      {scene, *this, clusters_, {kBindingDepthPyramid, depthPyramid}, {kBindingCandidates, visibleBefore_.buffer()}},
      CullInstancesPush{static_cast<uint32_t>(Culling::kFrustum), 0, 0});
}

void DrawQueue::queueVisible(const FrameContext& frame, const GpuScene& scene, const gpu::Buffer& depthPyramid,
                             std::span<const uint32_t> roots, Culling culling, uint32_t phase) {
  const gpu::Bindings bindings{scene, *this, clusters_, {kBindingDepthPyramid, depthPyramid}};
  const CullInstancesPush push{static_cast<uint32_t>(culling), scene.instances.size(), phase};
  if (frame.settings.octree && culling != Culling::kOff) {
    frame.dispatch("geometry/cull_tree.comp", groupsFor(roots.size(), 1),
                   {bindings, {kBindingCandidates, frame.commands.stage(roots)}}, push);
  } else {
    frame.dispatch("geometry/cull_each.comp", groupsFor(push.count), bindings, push);
  }
}

void DrawQueue::keepVisible(const FrameContext& frame, const GpuScene& scene, const gpu::Buffer& depthPyramid) {
  clearInstanceList(frame.commands, scene, visibleBefore_);
  frame.dispatch("geometry/keep_visible.comp", gpu::IndirectGroups{queued_.buffer()},
                 {scene, *this, {kBindingDepthPyramid, depthPyramid}, {kBindingKept, visibleBefore_.buffer()}});
}

void DrawQueue::writeDraws(const FrameContext& frame, const GpuScene& scene, GroupRange groups) {
  const WriteDrawsPush push{static_cast<uint32_t>(scene.batches.records().size()), groups.first, groups.end,
                            phase_++ * static_cast<uint32_t>(scene.batches.groups().size())};
  frame.dispatch(
      "geometry/write_draws.comp", groupsFor(push.batchCount),
      {scene, *this, {kBindingDrawCommands, commands_.buffer()}, {kBindingDrawCounts, commandCounts_.buffer()}}, push);
}

void DrawQueue::draw(const FrameContext& frame, const GpuScene& scene, GroupRange groups, SurfacePipelines& pipelines,
                     const gpu::Bindings& own) const {
  gpu::Commands& commands = frame.commands;
  const bool listed = frame.settings.instancing;
  const std::span<const DrawGroup> all = scene.batches.groups();
  const gpu::Bindings bindings{frame, scene, *this, own};
  vkCmdBindIndexBuffer(commands.handle(), scene.meshes.indices().handle(), 0, VK_INDEX_TYPE_UINT32);

  for (uint32_t i = groups.first; i < groups.end; ++i) {
    const DrawState& state = all[i].state;
    for (const bool hull : {false, true}) {
      if (hull && (state.effect == nullptr || !state.effect->program->source.hasHull)) break;
      commands.use(pipelines.of(state), bindings, DrawPush{listed, hull});
      setFaces(commands.handle(), state, hull);
      if (!listed) {
        drawOneByOne(frame, scene, cullOnCpu(frame, scene, {i, i + 1}));
        continue;
      }
      constexpr VkDeviceSize kStride = sizeof(VkDrawIndexedIndirectCommand);
      vkCmdDrawIndexedIndirectCount(commands.handle(), commands_.buffer().handle(), all[i].firstCommand * kStride,
                                    commandCounts_.buffer().handle(), VkDeviceSize{4} * (firstDrawCount(scene) + i),
                                    all[i].batchCount, kStride);
      ++frame.statistics.drawCalls;
    }
  }
}

}  // namespace sconce::render
