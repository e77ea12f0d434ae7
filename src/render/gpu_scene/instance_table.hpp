#pragma once

#include "render/gpu_scene/batches.hpp"
#include "render/gpu_scene/deformer.hpp"
#include "render/gpu_scene/dynamic_casters.hpp"
#include "render/gpu_scene/effect_table.hpp"
#include "render/gpu_scene/material_table.hpp"

namespace sconce::render {

/// Keeps the GPU's instances up to date, and with them all that follows from an instance's change: its batch, its
/// pose, its motion and the shadows that it spoils.
class InstanceTable {
 public:
  InstanceTable(MeshPool& meshes, const MaterialTable& materials, EffectTable& effects, Batches& batches)
      : meshes_(meshes), materials_(materials), effects_(effects), batches_(batches) {}

  /// For after the materials' update. Returns how many were uploaded.
  uint32_t update(const Uploader& uploader, const SceneData& scene, ChangedSet& changed, uint32_t frame);
  /// Whether the coming update takes something large away at a stroke.
  [[nodiscard]] bool uncovers(const SceneData& scene, const ChangedSet& changed) const;
  /// For after the mesh pool's upload.
  void deform(const Uploader& uploader) { deformer_.run(uploader, meshes_); }

  [[nodiscard]] const gpu::Buffer& buffer() const { return table_.buffer(); }
  [[nodiscard]] const gpu::Buffer& motions() const { return motionBuffer_.buffer(); }
  [[nodiscard]] uint32_t size() const { return table_.size(); }
  /// kNone for an instance that is not drawn.
  [[nodiscard]] uint32_t batchOf(uint32_t instance) const { return entries_[instance].batch; }
  /// The kInstance bits, but for kInstanceDynamic.
  [[nodiscard]] uint32_t flagsOf(uint32_t instance) const { return entries_[instance].flags; }
  [[nodiscard]] Shadowing shadowingOf(uint32_t instance) const { return entries_[instance].shadowing; }
  [[nodiscard]] bool anyTints() const { return tintingCount_ > 0; }
  [[nodiscard]] uint32_t posedVerticesOf(uint32_t instance) const { return deformer_.copyOf(instance).vertices.first; }
  [[nodiscard]] const DynamicCasters& casters() const { return casters_; }
  /// Counts the frames in which any instance changed. Motions are those of the last such frame.
  [[nodiscard]] uint32_t step() const { return step_; }
  [[nodiscard]] uint32_t motionCount() const { return static_cast<uint32_t>(motions_.size()); }

 private:
  /// An instance as it was last uploaded.
  struct Entry {
    Affine world{1};
    Aabb bounds;
    uint32_t generation = 0, batch = kNone, flags = 0;
    uint32_t material = kNone;
    uint32_t pose = 0;  // The low bits of its deformation's version.
    Shadowing shadowing = Shadowing::kNone;
  };
  [[nodiscard]] Shadowing shadowingOf(const InstanceRecord& record) const;
  [[nodiscard]] uint32_t flagsOf(const InstanceRecord& record) const;
  [[nodiscard]] DrawState stateOf(uint32_t index, const InstanceRecord& record, uint32_t flags) const;
  void apply(uint32_t index, const InstanceRecord& record, bool recast, bool inBulk);
  GpuInstance describe(gpu::Commands& commands, uint32_t index, const InstanceRecord& record);

  MeshPool& meshes_;
  const MaterialTable& materials_;
  EffectTable& effects_;
  Batches& batches_;
  Deformer deformer_;
  DynamicCasters casters_;
  Table<GpuInstance> table_{"instances"};
  std::vector<Entry> entries_;
  std::vector<GpuMotion> motions_;
  gpu::GrowingBuffer motionBuffer_{"motions"};
  int tintingCount_ = 0;
  uint32_t step_ = 0;
  double time_ = 0;  // The scene's, at the last update.
};

}  // namespace sconce::render
