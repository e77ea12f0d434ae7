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

/// Sorts instances into batches, and batches into groups. Each batch has room to grow, so that instances can come
/// and go without the layout being made again.
class Batches {
 public:
  struct Key {
    uint32_t mesh = kNone, material = kNone;
    bool mirrored = false, deformed = false;
    GpuEffect* effect = nullptr;
    auto operator<=>(const Key&) const = default;
  };

  /// Returns the batch's number, which holds for as long as it has a member.
  uint32_t join(const Key& key);
  void leave(uint32_t batch) { --batches_[batch].members; }
  [[nodiscard]] const Key& keyOf(uint32_t batch) const { return batches_[batch].key; }

  /// For when a mesh or the state of a material has changed.
  void invalidate() { stale_ = true; }
  void update(gpu::Commands& commands, const MeshPool& meshes, const MaterialTable& materials);

  /// Opaque groups come first, and of those the plain ones.
  [[nodiscard]] std::span<const DrawGroup> groups() const { return groups_; }
  [[nodiscard]] uint32_t plainGroupCount() const { return plainGroupCount_; }
  [[nodiscard]] uint32_t opaqueGroupCount() const { return opaqueGroupCount_; }
  [[nodiscard]] std::span<const GpuBatch> records() const { return records_; }
  [[nodiscard]] uint32_t drawListLength() const { return drawListLength_; }
  /// The distinct textures of the plain groups, as the batches number them.
  [[nodiscard]] std::span<const MaterialState> textureSets() const { return textureSets_; }
  /// If every plain batch were full, and drawn.
  [[nodiscard]] uint64_t maxPlainTriangles() const { return maxPlainTriangles_; }

 private:
  struct Batch {
    Key key;
    uint32_t members = 0, room = 0;
  };
  void dropEmptyBatches();
  void layOut(const MeshPool& meshes, const MaterialTable& materials);
  void numberTextureSets(const MaterialTable& materials);

  std::vector<Batch> batches_;
  std::map<Key, uint32_t> numbers_;
  std::vector<uint32_t> freeNumbers_;
  std::vector<GpuBatch> records_;
  std::vector<DrawGroup> groups_;
  std::vector<MaterialState> textureSets_;
  uint32_t plainGroupCount_ = 0, opaqueGroupCount_ = 0, drawListLength_ = 0;
  uint64_t maxPlainTriangles_ = 0;
  bool stale_ = true;
  gpu::GrowingBuffer buffer_{"batches"};
};

}  // namespace sconce::render
