#pragma once

#include "mesh/lod/patch.hpp"
#include "mesh/mesh_geometry.hpp"
#include "mesh/welded_mesh.hpp"

namespace sconce::lod {

/// A patch, and the way back to its mesh.
struct CutPatch {
  Patch patch;
  std::vector<std::uint32_t> vertices;  ///< The mesh's, for each of the patch's.
  glm::vec3 center{0};
  float radius = 0;
};

/// A mesh's vertices, as simplification sees them.
class PatchSource {
 public:
  PatchSource(const MeshGeometry& mesh, const WeldedMesh& welded);

  /// For the last of the mesh's moved vertices. Those with the same `point` are welded.
  void addMoved(std::uint32_t point) { pointOf_.push_back(point); }
  /// Returns the first of so many new points.
  std::uint32_t addPoints(std::size_t count);

  /// Finds the points that these groups of clusters share.
  void setGroups(std::span<const std::vector<Cluster>> groups);
  [[nodiscard]] CutPatch cut(std::span<const Cluster> group) const;

 private:
  static constexpr std::uint32_t kShared = kNone - 1;

  void findBorders(const WeldedMesh& welded);
  [[nodiscard]] float lengthPerUv(const std::vector<glm::vec2>& uvs) const;
  void addAttributes(CutPatch& cut) const;

  const MeshGeometry& mesh_;
  std::vector<std::uint32_t> pointOf_;
  std::vector<std::uint32_t> groupOf_;  // For each point, or kShared.
  std::vector<bool> onBorder_;
  std::array<float, 2> lengthsPerUv_;
};

}  // namespace sconce::lod
