#pragma once

#include <span>

#include "mesh/mesh_geometry.hpp"

namespace sconce {

/// Appends triangles to the mesh's indices as one more caster level, in the fewest clusters that can hold them.
void appendCasterLod(MeshGeometry& mesh, std::span<const std::uint32_t> indices, float error);

}  // namespace sconce
