#include "render/geometry/cluster_queue.hpp"

#include <algorithm>
#include <cstddef>

#include <glm/matrix.hpp>

namespace sconce::render {
namespace {

VkDeviceSize offsetOfPhase(uint32_t phase) { return phase * sizeof(ClusterPhase); }

/// The twin of cluster_lod.glsl.
class LodView {
 public:
  LodView(const FrameData& frame, const InstanceRecord& record, const MeshGeometry& mesh)
      : relative_(record.world), tolerance_(frame.lodTolerance), parallel_(frame.orthographic != 0) {
    relative_[3] -= frame.eye;
    const glm::mat3 linear(relative_), gram = glm::transpose(linear) * linear;
    const vec3 sums = glm::abs(gram[0]) + glm::abs(gram[1]) + glm::abs(gram[2]);
    stretch_ = std::sqrt(std::max({sums.x, sums.y, sums.z}));
    if (!record.deformation) return;
    const Aabb& bounds = record.bounds;
    stretch_ = glm::length(bounds.halfSize()) / radiusOf(mesh);
    if (!std::exchange(parallel_, true))
      tolerance_ *= glm::length(glm::max(glm::abs(bounds.center() - frame.eye) - bounds.halfSize(), 0.F));
  }

  [[nodiscard]] bool shows(const LodError& lod) const {
    const float distance = glm::length(relative_ * vec4(vec3(lod.sphere), 1)) - lod.sphere.w * stretch_;
    return lod.error * stretch_ > tolerance_ * (parallel_ ? 1 : std::max(distance, 0.F));
  }
  [[nodiscard]] float stretch() const { return stretch_; }

 private:
  Affine relative_;
  float stretch_, tolerance_;
  bool parallel_;
};

}  // namespace

void ClusterQueue::begin(const FrameContext& frame, const GpuScene& scene) {
  gpu::Commands& commands = frame.commands;
  const ClusterLoad& load = scene.batches.clusterLoad();
  // With LOD the number of clusters follows the number of pixels, plus each instance's coarsest level.
  const uint64_t pixels = squareCount(frame.data.room, 1);
  const uint64_t forPixels = std::clamp(uint64_t{1} << 18U, pixels / 8, 16 * pixels);
  const uint64_t expected =
      frame.settings.lod ? load.coarsestClusters + (forPixels << capacityDoublings_) : load.finestClusters;
  const uint64_t largest = std::min<uint64_t>(kMaxVisibleClusters / 2, commands.device().largestBuffer() / 64);
  const uint64_t clusters = std::min({load.finestClusters, expected, largest});
  visible_.reserve(commands, sizeof(VisibleCluster) * clusters);
  spans_.reserve(commands,
                 sizeof(QueuedSpan) * kSpanLists *
                     std::min({load.spans, kFewClusters / kSpanClusters * load.instances + clusters / 2, largest}));

  constexpr ListHead kEmpty{{0, 1, 1}, 0};
  ClusterWork idle{};
  std::ranges::fill(idle.phases, ClusterPhase{{kEmpty, kEmpty}, kEmpty});
  work_.assign<ClusterWork>(commands, std::span(&idle, 1));
}

void ClusterQueue::cull(const FrameContext& frame, const GpuScene& scene, const gpu::Buffer& depthPyramid,
                        uint32_t phase, uint32_t occlusion) {
  const gpu::Bindings bindings{scene, *this, {kBindingDepthPyramid, depthPyramid}};
  const CullClustersPush push{phase, static_cast<uint32_t>(frame.settings.culling), occlusion};
  const VkDeviceSize heads = offsetOfPhase(phase) + offsetof(ClusterPhase, spans);
  if (scene.batches.clusterLoad().anyWalked)
    frame.dispatch("geometry/walk_nodes.comp", gpu::IndirectGroups{work_.buffer(), heads + sizeof(ListHead)}, bindings,
                   push);
  frame.dispatch("geometry/cull_clusters.comp", gpu::IndirectGroups{work_.buffer(), heads}, bindings, push);
}

std::vector<ClusterQueue::Run> ClusterQueue::listOnCpu(const FrameContext& frame, const GpuScene& scene,
                                                       std::span<const uint32_t> instances) {
  std::vector<Run> runs;
  std::vector<VisibleCluster> listed;
  for (const uint32_t instance : instances) {
    const InstanceRecord& record = scene.source.instances[instance];
    const MeshPlace& place = scene.meshes[record.mesh];
    const LodView view(frame.data, record, *place.geometry);
    Run& run = runs.emplace_back(
        Run{static_cast<uint32_t>(listed.size()), 0, scene.batches.records()[scene.instances.batchOf(instance)].kind});
    for (const Cluster& cluster : place.geometry->clusters) {
      if (cluster.triangleCount == 0 || view.shows(cluster.own) || !view.shows(cluster.coarser)) continue;
      listed.push_back({instance, place.indices.first + cluster.firstIndex, shapeOf(cluster) | (run.kind << kKindShift),
                        cluster.stray * view.stretch()});
      frame.statistics.trianglesDrawn += cluster.triangleCount;
      ++run.count;
    }
  }
  frame.statistics.instancesDrawn += static_cast<uint32_t>(instances.size());
  visible_.assign<VisibleCluster>(frame.commands, listed);
  return runs;
}

gpu::IndirectGroups ClusterQueue::visibleIn(uint32_t phase) const {
  return {work_.buffer(), offsetOfPhase(phase) + offsetof(ClusterPhase, visible)};
}

void ClusterQueue::bindTo(gpu::Bindings& bindings) const {
  bindings.add({{kBindingClusterWork, work_.buffer()},
                {kBindingSpans, spans_.buffer()},
                {kBindingVisibleClusters, visible_.buffer()}});
}

}  // namespace sconce::render
