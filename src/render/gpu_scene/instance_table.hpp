#pragma once

#include "render/gpu_scene/batches.hpp"
#include "render/gpu_scene/deformer.hpp"
#include "render/gpu_scene/dynamic_casters.hpp"
#include "render/gpu_scene/effect_table.hpp"
#include "render/gpu_scene/material_table.hpp"
#include "render/gpu_scene/motion_log.hpp"

namespace sconce::render {

/// Keeps the GPU's instances up to date, and with them all that follows from an instance's change: its batch, its
/// pose, its motion and the cached shadows that it invalidates.
class InstanceTable {
 public:
  InstanceTable(MeshPool& meshes, const MaterialTable& materials, EffectTable& effects, Batches& batches)
      : meshes_(meshes), materials_(materials), effects_(effects), batches_(batches) {}

  /// For after the materials' update. Returns how many were uploaded. Those that are `withheld` count as not drawn.
  uint32_t update(const Uploader& uploader, const SceneData& scene, ChangedSet& changed, const ChangedSet& withheld,
                  const ViewTurn& turn);
  /// Whether the coming update removes or teleports a large occluder.
  [[nodiscard]] bool uncovers(const SceneData& scene, const ChangedSet& changed) const;
  /// For after the mesh pool's upload.
  void deform(const Uploader& uploader) { deformer_.run(uploader, meshes_); }

  [[nodiscard]] const gpu::Buffer& buffer() const { return table_.buffer(); }
  [[nodiscard]] const MotionLog& motions() const { return motions_; }
  [[nodiscard]] uint32_t size() const { return table_.size(); }
  /// kNone for an instance that is not drawn.
  [[nodiscard]] uint32_t batchOf(uint32_t instance) const { return entries_[instance].batch; }
  /// The kInstance bits, but for kInstanceDynamic.
  [[nodiscard]] uint32_t flagsOf(uint32_t instance) const { return entries_[instance].flags; }
  [[nodiscard]] Shadowing shadowingOf(uint32_t instance) const { return entries_[instance].shadowing; }
  [[nodiscard]] bool anyTints() const { return tintingCount_ > 0; }
  [[nodiscard]] uint32_t posedVerticesOf(uint32_t instance) const { return deformer_.copyOf(instance).vertices.first; }
  [[nodiscard]] const DynamicCasters& casters() const { return casters_; }

 private:
  /// An instance as it was last uploaded.
  struct Entry {
    Affine world{1};
    Aabb bounds;
    uint32_t generation = 0, batch = kNone, flags = 0;
    uint32_t mesh = kNone, material = kNone;
    uint32_t pose = 0;  // The low bits of its deformation's version.
    Shadowing shadowing = Shadowing::kNone;
  };
  /// A change that has not been passed on to DynamicCasters yet.
  struct CastChange {
    Entry before;
    bool recast = false, inBulk = false;
  };
  [[nodiscard]] Shadowing shadowingOf(const InstanceRecord& record) const;
  [[nodiscard]] uint32_t flagsOf(const InstanceRecord& record) const;
  [[nodiscard]] DrawState stateOf(uint32_t index, const InstanceRecord& record, uint32_t flags) const;
  void apply(uint32_t index, const InstanceRecord& record, uint32_t frame);
  /// For after `apply`. Changes that a view with no shadows sees are put off, and so may cancel out.
  void noteCast(uint32_t index, CastChange change, bool deferred);
  GpuInstance describe(gpu::Commands& commands, uint32_t index, const InstanceRecord& record, const ViewTurn& turn);

  MeshPool& meshes_;
  const MaterialTable& materials_;
  EffectTable& effects_;
  Batches& batches_;
  Deformer deformer_;
  DynamicCasters casters_;
  Table<GpuInstance> table_{"instances"};
  std::vector<Entry> entries_;
  std::unordered_map<uint32_t, CastChange> deferredCasts_;
  MotionLog motions_;
  int tintingCount_ = 0;
  double time_ = 0;  // The scene's, at the last update.
};

}  // namespace sconce::render
