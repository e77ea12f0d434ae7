#pragma once

#include <map>

#include "render/gpu_scene/draw_state.hpp"
#include "render/gpu_scene/mesh_pool.hpp"

namespace sconce::render {

/// Batches that need the same state, and so go out in one indirect call.
struct DrawGroup {
  DrawState state;
  uint32_t firstCommand = 0, batchCount = 0;
};

/// The most that a view could have to draw as clusters: every batch full, and all of it visible.
struct ClusterLoad {
  uint64_t instances = 0, spans = 0, finestClusters = 0, coarsestClusters = 0;
  uint32_t kinds = 0;      ///< A bit for each combination of kKind flags in use.
  bool anyWalked = false;  ///< Some mesh has more than kFewClusters.

  [[nodiscard]] bool anyMasked() const { return kinds >= 1U << kKindMasked; }
};

/// Sorts instances into batches by mesh and state, whatever their materials, and batches into groups by state. Each
/// batch has room to grow, so that instances can come and go without the layout being made again.
class Batches {
 public:
  struct Key {
    uint32_t mesh = kNone;
    DrawState state;
    auto operator<=>(const Key&) const = default;
  };

  /// Returns the batch's number, which holds for as long as it has a member.
  uint32_t join(const Key& key);
  void leave(uint32_t batch) { --batches_[batch].members; }
  [[nodiscard]] const Key& keyOf(uint32_t batch) const { return batches_[batch].key; }

  /// For when a mesh or an effect has come or gone.
  void invalidate() { stale_ = true; }
  void update(gpu::Commands& commands, const MeshPool& meshes);

  [[nodiscard]] const gpu::Buffer& buffer() const { return buffer_.buffer(); }

  /// Opaque groups come first, and of those the clustered ones.
  [[nodiscard]] std::span<const DrawGroup> groups() const { return groups_; }
  [[nodiscard]] uint32_t clusteredGroupCount() const { return clusteredGroupCount_; }
  [[nodiscard]] uint32_t opaqueGroupCount() const { return opaqueGroupCount_; }
  [[nodiscard]] std::span<const GpuBatch> records() const { return records_; }
  [[nodiscard]] uint32_t drawListLength() const { return drawListLength_; }
  [[nodiscard]] const ClusterLoad& clusterLoad() const { return clusterLoad_; }

 private:
  struct Batch {
    Key key;
    uint32_t members = 0, room = 0;
  };
  void dropEmptyBatches();
  void layOut(const MeshPool& meshes);

  std::vector<Batch> batches_;
  std::map<Key, uint32_t> numbers_;
  std::vector<uint32_t> freeNumbers_;
  std::vector<GpuBatch> records_;
  std::vector<DrawGroup> groups_;
  uint32_t clusteredGroupCount_ = 0, opaqueGroupCount_ = 0, drawListLength_ = 0;
  ClusterLoad clusterLoad_;
  bool stale_ = true;
  gpu::GrowingBuffer buffer_{"batches"};
};

}  // namespace sconce::render
