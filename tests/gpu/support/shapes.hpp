#pragma once

#include <sconce/mesh_desc.hpp>

namespace sconce::test {

/// Faces along cross(halfRight, halfUp). An image shows upright on it.
MeshDesc quadMesh(Vec3 center, Vec3 halfRight, Vec3 halfUp);

/// With flat faces, each of which shows a whole image.
MeshDesc boxMesh(Vec3 min, Vec3 max);

/// A box whose faces look inwards.
MeshDesc roomMesh(Vec3 min, Vec3 max);

/// About the origin, with smooth normals.
MeshDesc sphereMesh(float radius, int rings = 16);

/// Adds an indexed mesh to another with the same attributes.
void append(MeshDesc& mesh, const MeshDesc& more);

}  // namespace sconce::test
