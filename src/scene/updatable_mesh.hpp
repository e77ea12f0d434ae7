#pragma once

#include "scene/scene_data.hpp"

namespace sconce {

/// The vertices that the host has last given to a mesh, and the instances that show them.
class UpdatableMesh {
 public:
  explicit UpdatableMesh(std::shared_ptr<const MeshGeometry> geometry);

  /// Throws Error(kInvalidArgument), and then changes nothing. `name` is the mesh's.
  void update(std::span<const Vec3> positions, std::span<const Vec3> normals, const std::string& name);

  [[nodiscard]] std::shared_ptr<const Deformation> deformation() const { return deformation_; }
  [[nodiscard]] const Aabb& bounds() const { return bounds_; }

  std::vector<std::uint32_t> instances;

 private:
  void sumFaceNormals();

  std::shared_ptr<const MeshGeometry> geometry_;
  std::shared_ptr<Deformation> deformation_ = std::make_shared<Deformation>();
  Aabb bounds_;
};

}  // namespace sconce
