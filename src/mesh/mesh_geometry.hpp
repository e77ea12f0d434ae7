#pragma once

#include <functional>
#include <memory>
#include <vector>

#include <sconce/mesh_desc.hpp>

#include "mesh/bvh.hpp"
#include "mesh/cluster.hpp"

namespace sconce {

/// Squares of larger coordinates would overflow a float once they are scaled and summed.
inline constexpr float kMaxCoordinate = 1e12F;

/// The four joints that move a vertex. Weights sum to 1, or are all 0 for a vertex that follows the model.
struct JointInfluence {
  std::array<std::uint16_t, 4> joints{};
  glm::vec4 weights{0};
};

/// Offsets for each vertex; `normals` and `tangents` may be empty.
struct MorphTarget {
  std::vector<glm::vec3> positions, normals, tangents;
};

/// What a file can say about a mesh beyond the public description.
struct MeshExtras {
  std::vector<JointInfluence> influences;
  std::vector<MorphTarget> morphTargets;
  int tangentUvSet = 0;                 ///< The set that generated tangents follow.
  std::function<void(double)> advance;  ///< If set, it gets each increment of progress, on any thread.
};

/// A mesh, checked and ready to draw: every value is finite and every index in range.
struct MeshGeometry {
  Topology topology = Topology::kTriangles;
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;   ///< Unit length. Empty only for points and lines, which are then unlit.
  std::vector<glm::vec4> tangents;  ///< Unit length. Empty only if there are no texture coordinates or no triangles.
  std::vector<glm::vec2> uv0, uv1;  ///< May be empty.
  std::vector<glm::vec4> colors;    ///< May be empty.
  std::vector<JointInfluence> influences;
  std::vector<MorphTarget> morphTargets;
  /// The set that the tangents were made from; kNone if they were given, and 2 for an updatable mesh's placeholders.
  std::uint32_t tangentUvSet = kNone;

  /// The first `drawnIndexCount` are the full mesh, cluster after cluster; simplified levels follow.
  std::vector<std::uint32_t> indices;
  std::uint32_t drawnIndexCount = 0;
  std::vector<MovedVertex> movedVertices;  ///< Indices go on from `positions` to these.
  std::vector<Cluster> clusters;           ///< Of all levels, and then the nodes. Empty for points and lines.
  ClusterSpan root;
  std::uint32_t nodeCount = 0;
  std::uint32_t coarsestClusters = 0;  ///< How many the coarsest LOD has.
  Bvh bvh;  ///< Over the full mesh, as triangle_bvh.hpp describes. Empty for points and lines.

  Aabb bounds;
  /// Every connected part is closed and faces outward, so from outside its bounds the front faces hide the rest.
  bool solid = false;
  bool updatable = false;  ///< Its vertices are those of the description, in their order.

  [[nodiscard]] bool simplified() const { return indices.size() > drawnIndexCount; }
  /// These two take the moved vertices too.
  [[nodiscard]] const glm::vec3& positionOf(std::size_t vertex) const {
    return vertex < positions.size() ? positions[vertex] : movedVertices[vertex - positions.size()].position;
  }
  [[nodiscard]] std::uint32_t sourceOf(std::size_t vertex) const {
    return vertex < positions.size() ? static_cast<std::uint32_t>(vertex)
                                     : movedVertices[vertex - positions.size()].source;
  }
};

inline std::size_t triangleCountOf(const MeshGeometry& mesh) {
  return mesh.topology == Topology::kTriangles ? mesh.drawnIndexCount / 3 : 0;
}

/// Checks and repairs a description and builds all of the above. Throws Error(kInvalidArgument).
std::shared_ptr<const MeshGeometry> buildMeshGeometry(const MeshDesc& desc, const MeshExtras& extras = {});

}  // namespace sconce
