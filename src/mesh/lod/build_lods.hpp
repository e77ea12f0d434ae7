#pragma once

#include "mesh/mesh_geometry.hpp"
#include "mesh/welded_mesh.hpp"

namespace sconce {

/// Given the clusters of the full mesh, adds ever coarser ones and the tree over all of them. `advance` is as in
/// MeshExtras.
void buildLods(MeshGeometry& mesh, const WeldedMesh& welded, const std::function<void(double)>& advance);

}  // namespace sconce
