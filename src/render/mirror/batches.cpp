#include "render/mirror/batches.hpp"

#include <algorithm>

#include "render/effects/effect_table.hpp"

namespace sconce::render {
namespace {

DrawState stateOf(const Batches::Key& key, const MeshGeometry& mesh, const MaterialState& material) {
  DrawState state{material, mesh.topology, key.mirrored && mesh.topology == Topology::kTriangles, key.effect};
  state.material.layered = material.layered || (key.effect != nullptr && key.effect->program->source.drawsForward);
  if (!mesh.colors.empty()) state.material.tier = std::max(material.tier, 1U);
  // Only the full tier writes motion, and rare kinds of draw use it to keep the pipelines few.
  if (key.deformed || key.effect != nullptr || material.layered || mesh.topology != Topology::kTriangles)
    state.material.tier = 2;
  return state;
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

void Batches::layOut(const MeshPool& meshes, const MaterialTable& materials) {
  std::map<DrawState, std::vector<uint32_t>> grouped;
  for (const auto& [key, number] : numbers_) {
    grouped[stateOf(key, *meshes[key.mesh].geometry, materials[key.material])].push_back(number);
  }
  // Small things stand in front of large ones more often than not, so their groups are drawn first.
  std::vector<std::pair<DrawState, std::vector<uint32_t>>> ordered(grouped.begin(), grouped.end());
  std::ranges::sort(ordered, {}, [&](const auto& group) {
    const uint32_t first = group.second.front();
    const Aabb& bounds = meshes[batches_[first].key.mesh].geometry->bounds;
    return std::tuple(group.first.material.layered, group.first.material.masked, group.first.material.tier,
                      glm::length(bounds.halfSize()), first);
  });
  records_.assign(batches_.size(), {.group = kNone});
  groups_.clear();
  opaqueGroupCount_ = drawListLength_ = 0;
  uint32_t commandCount = 0;
  for (const auto& [state, numbers] : ordered) {
    for (const uint32_t number : numbers) {
      Batch& batch = batches_[number];
      const MeshPlace& mesh = meshes[batch.key.mesh];
      const uint32_t indexCount = mesh.geometry->drawnIndexCount;
      records_[number] = {mesh.indices.first, indexCount,
                          drawListLength_,    static_cast<uint32_t>(groups_.size()),
                          commandCount,       state.topology == Topology::kTriangles ? indexCount / 3 : 0};
      batch.room = batch.members + batch.members / 4 + 8;
      drawListLength_ += batch.room;
    }
    groups_.push_back({state, commandCount, static_cast<uint32_t>(numbers.size())});
    commandCount += groups_.back().batchCount;
    if (!state.material.layered) ++opaqueGroupCount_;
  }
}

void Batches::update(gpu::Commands& commands, const MeshPool& meshes, const MaterialTable& materials) {
  if (std::exchange(stale_, false)) {
    dropEmptyBatches();
    layOut(meshes, materials);
    buffer_.assign(commands, records());
  }
  commands.bind(kSlotBatches, buffer_.buffer());
}

}  // namespace sconce::render
