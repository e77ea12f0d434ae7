#include "render/geometry/draw_queue.hpp"

#include <algorithm>

namespace sconce::render {

const gpu::Buffer& clearInstanceList(const FrameContext& frame, gpu::GrowingBuffer& list) {
  constexpr std::array<uint32_t, 4> kEmpty{0, 1, 1, 0};
  list.reserve(frame.commands, sizeof(kEmpty) + VkDeviceSize{4} * frame.gpuScene.instances.size());
  frame.commands.copy(frame.commands.stage<uint32_t>(kEmpty), list.buffer());
  return list.buffer();
}

void DrawQueue::begin(const FrameContext& frame) {
  gpu::Commands& commands = frame.commands;
  const Batches& batches = frame.gpuScene.batches;
  const std::size_t batchCount = batches.records().size();
  commands.bind(kSlotDrawList, drawList_.reserve(commands, VkDeviceSize{4} * batches.drawListLength()));
  commands.bind(kSlotDrawnIn, queuedIn_.reserve(commands, VkDeviceSize{4} * frame.gpuScene.instances.size()));
  commands.bind(kSlotDrawn, clearInstanceList(frame, queued_));
  commands.bind(kSlotBatchCounts, batchCounts_.reserve(commands, sizeof(uvec2) * batchCount));
  commands_.reserve(commands, sizeof(VkDrawIndexedIndirectCommand) * batchCount);
  commands.fill(batchCounts_.buffer(), 0);
  commands.fill(commandCounts_.reserve(commands, 4 * kMaxPhases * batches.groups().size()), 0);
  phase_ = 0;
}

void DrawQueue::writeDraws(const FrameContext& frame, GroupRange groups) {
  const Batches& batches = frame.gpuScene.batches;
  const uvec4 push(batches.records().size(), groups.first, groups.end, phase_++ * batches.groups().size());
  frame.commands.bind(kSlotLocal0, commands_.buffer());
  frame.commands.bind(kSlotLocal1, commandCounts_.buffer());
  frame.commands.dispatch(frame.pipelines("geometry/write_draws.comp"), {gpu::divideRoundingUp(push.x, 256)}, push);
}

template <class Issue>
void DrawQueue::drawGroup(const FrameContext& frame, const DrawState& state, Issue issue) {
  SurfacePipelines& pipelines = state.effect != nullptr ? state.effect->surfaces : pipelines_;
  pipelines.use(frame.commands, state, frame.settings.instancing, false);
  issue();
  if (state.effect == nullptr || !state.effect->program->source.hasHull) return;
  pipelines.use(frame.commands, state, frame.settings.instancing, true);
  issue();
}

void DrawQueue::draw(const FrameContext& frame, GroupRange groups) {
  gpu::Commands& commands = frame.commands;
  vkCmdBindIndexBuffer(commands.handle(), frame.gpuScene.meshes.indices(commands).handle(), 0, VK_INDEX_TYPE_UINT32);
  if (!frame.settings.instancing) return drawOneByOne(frame, groups);

  constexpr VkDeviceSize kStride = sizeof(VkDrawIndexedIndirectCommand);
  const std::span<const DrawGroup> all = frame.gpuScene.batches.groups();
  for (uint32_t i = groups.first; i < groups.end; ++i) {
    drawGroup(frame, all[i].state, [&] {
      vkCmdDrawIndexedIndirectCount(commands.handle(), commands_.buffer().handle(), all[i].firstCommand * kStride,
                                    commandCounts_.buffer().handle(), 4 * ((phase_ - 1) * all.size() + i),
                                    all[i].batchCount, kStride);
      ++frame.statistics.drawCalls;
    });
  }
}

/// The slow twin: the CPU culls against the frustum and makes a call for each instance.
void DrawQueue::drawOneByOne(const FrameContext& frame, GroupRange groups) {
  const Batches& batches = frame.gpuScene.batches;
  const InstanceTable& instances = frame.gpuScene.instances;
  std::vector<std::vector<uint32_t>> members(batches.groups().size());
  for (uint32_t i = 0; i < instances.size(); ++i) {
    if (instances.batchOf(i) == kNone) continue;
    if (frame.settings.culling != Culling::kOff && !frame.frustum.touches(frame.scene.instances[i].bounds)) continue;
    members[batches.records()[instances.batchOf(i)].group].push_back(i);
  }
  for (uint32_t group = groups.first; group < groups.end; ++group) {
    drawGroup(frame, batches.groups()[group].state, [&] {
      for (const uint32_t instance : members[group]) {
        const GpuBatch& batch = batches.records()[instances.batchOf(instance)];
        vkCmdDrawIndexed(frame.commands.handle(), batch.indexCount, 1, batch.firstIndex, 0, instance);
        ++frame.statistics.drawCalls;
        ++frame.statistics.instancesDrawn;
        frame.statistics.trianglesDrawn += batch.triangleCount;
      }
    });
  }
}

}  // namespace sconce::render
