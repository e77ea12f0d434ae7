#pragma once

#include "mesh/mesh_geometry.hpp"

// Normals and tangents. Each function takes a mesh whose indices are the drawn triangles and nothing more.

namespace sconce {

/// Gives each triangle its own normal, in every morph target too. Splits vertices as needed.
void makeFlatNormals(MeshGeometry& mesh);

/// Brings normals to unit length. One with no length is rebuilt from the triangles around it.
void repairNormals(MeshGeometry& mesh);

/// Makes tangents by MikkTSpace's conventions (Mikkelsen 2008, "Simulation of Wrinkled Surfaces Revisited") from a
/// set of texture coordinates, 0 or 1. Splits the vertices on the seam of a mirrored texture.
void makeTangents(MeshGeometry& mesh, int uvSet);

/// Brings tangents to unit length and their signs to 1 or -1. One with no length, or along its normal, is rebuilt.
void repairTangents(MeshGeometry& mesh, int uvSet);

}  // namespace sconce
