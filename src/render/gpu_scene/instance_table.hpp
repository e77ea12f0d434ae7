#pragma once

#include "render/gpu_scene/batches.hpp"
#include "render/gpu_scene/deformer.hpp"
#include "render/gpu_scene/effect_table.hpp"
#include "render/shadows/caster_events.hpp"

namespace sconce::render {

/// Keeps the GPU's instances up to date, and with them all that follows from an instance's change: its batch, its
/// pose, its motion and the shadows that it spoils.
class InstanceTable {
 public:
  InstanceTable(MeshPool& meshes, const MaterialTable& materials, EffectTable& effects, Batches& batches)
      : meshes_(meshes), materials_(materials), effects_(effects), batches_(batches) {}

  /// `recast` lists materials whose instances must be treated as changed casters. Returns how many were uploaded.
  uint32_t update(const Uploader& uploader, const SceneData& scene, ChangedSet& changed,
                  std::span<const uint32_t> recast, uint32_t frame);
  /// For after the mesh pool is bound.
  void deform(const Uploader& uploader) { deformer_.run(uploader, meshes_); }

  [[nodiscard]] uint32_t size() const { return table_.size(); }
  /// kNone for an instance that is not drawn.
  [[nodiscard]] uint32_t batchOf(uint32_t instance) const { return entries_[instance].batch; }
  [[nodiscard]] const CasterEvents& casters() const { return casters_; }
  /// Counts the frames in which any instance changed. Motions are those of the last such frame.
  [[nodiscard]] uint32_t step() const { return step_; }
  [[nodiscard]] uint32_t motionCount() const { return static_cast<uint32_t>(motions_.size()); }

 private:
  /// An instance as it was last uploaded.
  struct Entry {
    Affine world{1};
    Aabb bounds;
    uint32_t generation = 0, batch = kNone, flags = 0;
    uint32_t pose = 0;  // The low bits of its deformation's version.
  };
  [[nodiscard]] uint32_t flagsOf(const InstanceRecord& record) const;
  void apply(uint32_t index, const InstanceRecord& record, bool recast, bool inBulk);
  GpuInstance describe(gpu::Commands& commands, uint32_t index, const InstanceRecord& record);

  MeshPool& meshes_;
  const MaterialTable& materials_;
  EffectTable& effects_;
  Batches& batches_;
  Deformer deformer_;
  CasterEvents casters_;
  Table<GpuInstance> table_{"instances"};
  std::vector<Entry> entries_;
  std::vector<GpuMotion> motions_;
  gpu::GrowingBuffer motionBuffer_{"motions"};
  uint32_t step_ = 0;
  double time_ = 0;  // The scene's, at the last update.
};

}  // namespace sconce::render
