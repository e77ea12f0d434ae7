#pragma once

#include <span>
#include <vector>

#include "core/geometry.hpp"

namespace sconce {

/// A mesh's shape alone: vertices at one position are one point, and triangles with a repeated point are gone.
struct WeldedMesh {
  std::vector<glm::vec3> positions;
  std::vector<std::uint32_t> pointOf;  ///< For each vertex; kNone if no triangle uses it.
  std::vector<std::uint32_t> indices;
  float tolerance = 0;  ///< Vertices this close may be welded: a few units in the last place of a float.
};

WeldedMesh weldByPosition(std::span<const glm::vec3> positions, std::span<const std::uint32_t> indices);

/// Whether every connected part is closed and encloses a positive volume. Parts may overlap or share edges.
bool isSolid(const WeldedMesh& mesh);

}  // namespace sconce
