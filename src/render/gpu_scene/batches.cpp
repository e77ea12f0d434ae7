#include "render/gpu_scene/batches.hpp"

#include <algorithm>

#include "render/gpu_scene/effect_table.hpp"

namespace sconce::render {
namespace {

DrawState stateOf(const Batches::Key& key, const MeshGeometry& mesh, const MaterialState& material) {
  DrawState state{material, mesh.topology, key.mirrored && mesh.topology == Topology::kTriangles, key.effect};
  state.material.transparent = material.transparentWith(key.effect != nullptr ? &key.effect->program->source : nullptr);
  if (!mesh.colors.empty()) state.material.permutation = std::max(material.permutation, 1U);
  // Only the full permutation writes motion, and rare kinds of draw use it to keep the pipelines few.
  if (key.deformed || key.effect != nullptr || material.transparent || mesh.topology != Topology::kTriangles)
    state.material.permutation = 2;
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
    return std::tuple(group.first.material.transparent, !group.first.plain(), group.first.material.masked,
                      group.first.material.permutation, glm::length(bounds.halfSize()), first);
  });
  records_.assign(batches_.size(), {.group = kNone});
  groups_.clear();
  maxPlainTriangles_ = plainGroupCount_ = opaqueGroupCount_ = drawListLength_ = 0;
  uint32_t commandCount = 0;
  for (const auto& [state, numbers] : ordered) {
    for (const uint32_t number : numbers) {
      Batch& batch = batches_[number];
      const MeshPlace& mesh = meshes[batch.key.mesh];
      const uint32_t indexCount = mesh.geometry->drawnIndexCount;
      records_[number] = {.firstIndex = mesh.indices.first,
                          .indexCount = indexCount,
                          .listStart = drawListLength_,
                          .group = static_cast<uint32_t>(groups_.size()),
                          .firstCommand = commandCount,
                          .triangleCount = state.topology == Topology::kTriangles ? indexCount / 3 : 0,
                          .textureSet = kNone,
                          .doubleSided = state.material.doubleSided ? 1U : 0U};
      batch.room = batch.members + batch.members / 4 + 8;
      drawListLength_ += batch.room;
      if (state.plain()) maxPlainTriangles_ += uint64_t{batch.room} * records_[number].triangleCount;
    }
    groups_.push_back({state, commandCount, static_cast<uint32_t>(numbers.size())});
    commandCount += groups_.back().batchCount;
    if (state.plain()) ++plainGroupCount_;
    if (!state.material.transparent) ++opaqueGroupCount_;
  }
}

void Batches::numberTextureSets(const MaterialTable& materials) {
  textureSets_.clear();
  std::map<decltype(MaterialState::maps), uint32_t> known;
  for (const auto& [key, number] : numbers_) {
    const MaterialState& material = materials[key.material];
    if (records_[number].group >= plainGroupCount_ || material.permutation == 0) continue;
    const auto [entry, added] = known.try_emplace(material.maps, textureSets_.size());
    if (added) textureSets_.push_back(material);
    records_[number].textureSet = entry->second;
  }
}

void Batches::update(gpu::Commands& commands, const MeshPool& meshes, const MaterialTable& materials) {
  if (std::exchange(stale_, false)) {
    dropEmptyBatches();
    layOut(meshes, materials);
    numberTextureSets(materials);
    buffer_.assign(commands, records());
  }
  commands.bind(kSlotBatches, buffer_.buffer());
}

}  // namespace sconce::render
