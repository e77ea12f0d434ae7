#include "render/gpu_scene/batches.hpp"

#include <algorithm>

namespace sconce::render {
namespace {

uint32_t kindOf(const DrawState& state) {
  return state.clustered() ? (state.doubleSided ? kKindDoubleSided : 0) | (state.masked ? kKindMasked : 0) : kNone;
}

void addLoad(ClusterLoad& load, const MeshGeometry& mesh, uint64_t instances, uint32_t kind) {
  load.instances += instances;
  load.spans += instances * (mesh.nodeCount + 1);
  load.finestClusters += instances * gpu::divideRoundingUp(mesh.drawnIndexCount, 3 * kClusterTriangles);
  load.coarsestClusters += instances * mesh.coarsestClusters;
  load.anyWalked = load.anyWalked || mesh.clusters.size() - mesh.nodeCount > kFewClusters;
  load.kinds |= 1U << kind;
}

}  // namespace

uint32_t Batches::join(const Key& key) {
  const auto [entry, added] = numbers_.try_emplace(key);
  if (added) {
    if (freeNumbers_.empty()) {
      freeNumbers_.push_back(static_cast<uint32_t>(batches_.size()));
      batches_.emplace_back();
    }
    entry->second = freeNumbers_.back();
    freeNumbers_.pop_back();
    batches_[entry->second] = {key};
  }
  Batch& batch = batches_[entry->second];
  stale_ = ++batch.members > batch.room || stale_;
  return entry->second;
}

void Batches::dropEmptyBatches() {
  std::erase_if(numbers_, [&](const auto& entry) {
    if (batches_[entry.second].members > 0) return false;
    freeNumbers_.push_back(entry.second);
    return true;
  });
}

void Batches::layOut(const MeshPool& meshes) {
  std::map<DrawState, std::vector<uint32_t>> grouped;
  for (const auto& [key, number] : numbers_) grouped[key.state].push_back(number);
  // Small things stand in front of large ones more often than not, so they are drawn first.
  const auto bySize = [&](uint32_t number) {
    return std::pair(glm::length(meshes[batches_[number].key.mesh].geometry->bounds.halfSize()), number);
  };
  for (auto& [state, numbers] : grouped) std::ranges::sort(numbers, {}, bySize);
  std::vector<std::pair<DrawState, std::vector<uint32_t>>> ordered(grouped.begin(), grouped.end());
  std::ranges::sort(ordered, {}, [&](const auto& group) {
    const auto& [state, numbers] = group;
    return std::tuple(state.transparent, !state.clustered(), state.masked, bySize(numbers.front()));
  });

  records_.assign(batches_.size(), {.group = kNone});
  groups_.clear();
  clusterLoad_ = {};
  clusteredGroupCount_ = opaqueGroupCount_ = drawListLength_ = 0;
  std::vector<uint32_t> order;
  for (const auto& [state, numbers] : ordered) {
    for (const uint32_t number : numbers) {
      Batch& batch = batches_[number];
      const MeshPlace& mesh = meshes[batch.key.mesh];
      const uint32_t indexCount = mesh.geometry->drawnIndexCount;
      records_[number] = {.firstIndex = mesh.indices.first,
                          .indexCount = indexCount,
                          .listStart = drawListLength_,
                          .group = static_cast<uint32_t>(groups_.size()),
                          .firstCommand = static_cast<uint32_t>(order.size()),
                          .triangleCount = state.topology == Topology::kTriangles ? indexCount / 3 : 0,
                          .kind = kindOf(state)};
      batch.room = batch.members + batch.members / 4 + 8;
      if (state.clustered()) {
        addLoad(clusterLoad_, *mesh.geometry, batch.room, kindOf(state));
      } else {
        drawListLength_ += batch.room;
      }
    }
    groups_.push_back({state, static_cast<uint32_t>(order.size()), static_cast<uint32_t>(numbers.size())});
    order.insert(order.end(), numbers.begin(), numbers.end());
    if (state.clustered()) ++clusteredGroupCount_;
    if (!state.transparent) ++opaqueGroupCount_;
  }
  order.resize(records_.size(), kNone);
  for (std::size_t turn = 0; turn < records_.size(); ++turn) records_[turn].drawnHere = order[turn];
}

void Batches::update(gpu::Commands& commands, const MeshPool& meshes) {
  if (!std::exchange(stale_, false)) return;
  dropEmptyBatches();
  layOut(meshes);
  buffer_.assign(commands, records());
}

}  // namespace sconce::render
