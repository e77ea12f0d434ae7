#pragma once

#include <unordered_map>

#include "animation/deform.hpp"
#include "render/gpu_scene/mesh_pool.hpp"
#include "render/gpu_scene/view_turn.hpp"

namespace sconce::render {

/// `pose` is null for a rigid instance.
inline Mirroring mirroringOf(const MeshGeometry& mesh, const Deformation* pose) {
  return pose != nullptr && pose->mayMirror ? sconce::mirroringOf(mesh, pose->joints) : Mirroring::kNothing;
}

/// Skins, morphs and updates instances whose pose has changed, all in two dispatches. The camera and every shadow page
/// then read the result as they would any mesh.
class Deformer {
 public:
  /// Queues the instance if its pose is new, and returns its copy of the mesh.
  const MeshPlace& pose(gpu::Commands& commands, MeshPool& meshes, uint32_t instance, const InstanceRecord& record,
                        const ViewTurn& turn);
  [[nodiscard]] const MeshPlace& copyOf(uint32_t instance) const { return copies_.at(instance).place; }
  /// Gives back the instance's copy, if it has one.
  void forget(MeshPool& meshes, uint32_t instance);

  /// For after the pool's upload.
  void run(const Uploader& uploader, const MeshPool& meshes);

 private:
  struct Copy {
    MeshPlace place;
    std::shared_ptr<const Deformation> deformation;
    uint64_t version = 0;
    uint32_t posedIn = 0;
  };
  void queue(const MeshPlace& source, const Copy& copy, uint32_t history);

  std::unordered_map<uint32_t, Copy> copies_;
  std::vector<DeformJob> jobs_;
  std::vector<uvec2> vertexParts_, clusterParts_;
  std::vector<vec4> poses_;
  const Deformation* lastJoints_ = nullptr;  // The parts of a character come one after another and share a pose.
};

}  // namespace sconce::render
