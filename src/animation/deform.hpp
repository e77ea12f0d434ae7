#pragma once

#include <span>
#include <vector>

#include "mesh/mesh_geometry.hpp"

namespace sconce {

/// A mesh's vertices in a pose. An attribute is empty where the mesh has none.
struct DeformedVertices {
  std::vector<glm::vec3> positions, normals;
  std::vector<glm::vec4> tangents;
};

/// Morphs, then skins: the plain twin of the GPU's pass. Either span may be empty. A vertex's matrix is the weighted
/// sum of its joints', or the identity if its weights are all 0. Normals follow that matrix's inverse transpose and
/// tangents the matrix; both come out with unit length, or as they were in the mesh if they collapse.
DeformedVertices deform(const MeshGeometry& mesh, std::span<const Affine> joints, std::span<const float> morphWeights);

/// How much of a mesh a pose mirrors, which flips the winding of its triangles.
enum class Mirroring { kNothing, kPart, kWhole };
Mirroring mirroringOf(const MeshGeometry& mesh, std::span<const Affine> joints);

}  // namespace sconce
