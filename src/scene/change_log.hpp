#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace sconce {

/// Indices that changed, each listed once. Clearing costs as much as is listed.
class ChangedSet {
 public:
  void add(std::uint32_t index) {
    if (index >= listed_.size()) listed_.resize(index + 1 + index / 2);
    if (listed_[index] != 0) return;
    listed_[index] = 1;
    indices_.push_back(index);
  }
  void clear() {
    for (const std::uint32_t index : indices_) listed_[index] = 0;
    indices_.clear();
  }
  /// Drops the indices that fail a test, which must not add any.
  template <class Keep>
  void keepIf(const Keep& keep) {
    std::erase_if(indices_, [&](std::uint32_t index) { return (listed_[index] = keep(index) ? 1 : 0) == 0; });
  }
  [[nodiscard]] bool contains(std::uint32_t index) const { return index < listed_.size() && listed_[index] != 0; }
  [[nodiscard]] std::span<const std::uint32_t> indices() const { return indices_; }

 private:
  std::vector<std::uint8_t> listed_;  // Bytes: bits make `add` several times as long.
  std::vector<std::uint32_t> indices_;
};

struct OctreeChanges {
  ChangedSet nodes, cells;
};

/// The records of a SceneData that were added, edited or removed since one reader last cleared its log.
struct ChangeLog {
  ChangedSet textures, meshes, materials, instances, lights, decals;
  OctreeChanges instanceTree, lightTree;

  [[nodiscard]] std::array<ChangedSet*, 10> sets() {
    return {&textures,           &meshes,          &materials,       &instances, &lights, &instanceTree.nodes,
            &instanceTree.cells, &lightTree.nodes, &lightTree.cells, &decals};
  }
  void clear() {
    for (ChangedSet* set : sets()) set->clear();
  }
};

}  // namespace sconce
