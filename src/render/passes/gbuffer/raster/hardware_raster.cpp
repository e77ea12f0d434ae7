#include "render/passes/gbuffer/raster/hardware_raster.hpp"

#include <algorithm>
#include <bit>

namespace sconce::render {

const gpu::Pipeline& VisibilityPipelines::of(bool masked) {
  std::optional<gpu::Pipeline>& built = built_[masked ? 1 : 0];
  if (built) return *built;
  const std::string path = "passes/gbuffer/raster/visibility", variant = masked ? " MASKED=1" : " MASKED=0";
  const gpu::GraphicsDesc desc{.vertex = pipelines_.code(path + ".vert" + variant),
                               .fragment = pipelines_.code(path + ".frag" + variant),
                               .colors = {{kGBufferBFormat}},
                               .depthFormat = kDepthFormat};
  return built.emplace(pipelines_.device(), pipelines_.setup(path + variant), desc);
}

void HardwareRaster::begin(const FrameContext& frame, const GpuScene& scene) {
  const ClusterLoad& load = scene.batches.clusterLoad();
  const uint64_t pixels = squareCount(frame.data.room, 1);
  push_.room = static_cast<uint32_t>(std::min(kClusterTriangles * load.finestClusters, pixels));
  push_.kinds = load.kinds;
  lists_.reserve(frame.commands, sizeof(uint32_t) * push_.room * static_cast<uint32_t>(std::popcount(push_.kinds)));
  constexpr VkDeviceSize kDrawBytes = sizeof(TriangleDraw) * kKindCount * kMaxOpaquePhases;
  frame.commands.fill(draws_.reserve(frame.commands, kDrawBytes), 0, 0, kDrawBytes);
}

void HardwareRaster::bindTo(gpu::Bindings& bindings) const {
  bindings.add({{kBindingTriangleLists, lists_.buffer()}, {kBindingTriangleDraws, draws_.buffer()}});
}

void HardwareRaster::filter(const FrameContext& frame, const GpuScene& scene, const ClusterQueue& clusters,
                            uint32_t phase) {
  push_.phase = phase;
  frame.dispatch("passes/gbuffer/raster/filter_triangles.comp", clusters.visibleIn(phase), {scene, clusters, *this},
                 push_);
}

void HardwareRaster::use(const FrameContext& frame, const gpu::Bindings& bindings, uint32_t kind, bool listed) const {
  TriangleListsPush push = push_;
  push.kind = listed ? kind : kNone;
  frame.commands.use(pipelines_.of((kind & kKindMasked) != 0), bindings, push);
  vkCmdSetCullMode(frame.commands.handle(), (kind & kKindDoubleSided) != 0 ? VK_CULL_MODE_NONE : VK_CULL_MODE_BACK_BIT);
}

void HardwareRaster::draw(const FrameContext& frame, const GpuScene& scene, const ClusterQueue& clusters) const {
  const gpu::Bindings bindings{frame, scene, clusters, *this};
  for (uint32_t kind = 0; kind < kKindCount; ++kind) {
    if (((push_.kinds >> kind) & 1U) == 0) continue;
    use(frame, bindings, kind, true);
    const VkDeviceSize offset = sizeof(TriangleDraw) * (push_.phase * kKindCount + kind);
    vkCmdDrawIndirect(frame.commands.handle(), draws_.buffer().handle(), offset, 1, 0);
    ++frame.statistics.drawCalls;
  }
}

void HardwareRaster::draw(const FrameContext& frame, const GpuScene& scene, const ClusterQueue& clusters,
                          std::span<const ClusterQueue::Run> runs) const {
  constexpr uint32_t kClusterVertices = 3 * kClusterTriangles;
  const gpu::Bindings bindings{frame, scene, clusters, *this};
  uint32_t kind = kNone;
  for (const ClusterQueue::Run& run : runs) {
    if (std::exchange(kind, run.kind) != run.kind) use(frame, bindings, kind, false);
    vkCmdDraw(frame.commands.handle(), kClusterVertices * run.count, 1, kClusterVertices * run.first, 0);
    ++frame.statistics.drawCalls;
  }
}

}  // namespace sconce::render
