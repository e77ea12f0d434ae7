#pragma once

#include <span>
#include <vector>

#include "core/geometry.hpp"

namespace sconce {

/// A mesh's shape alone: vertices at one position are one vertex, and triangles with a repeated vertex are gone.
struct WeldedMesh {
  std::vector<glm::vec3> positions;
  std::vector<std::uint32_t> sources;  ///< For each vertex, one of those it stands for.
  std::vector<std::uint32_t> indices;
};

WeldedMesh weldByPosition(std::span<const glm::vec3> positions, std::span<const std::uint32_t> indices);

/// Whether every connected part is closed and encloses a positive volume. Parts may overlap or share edges.
bool isSolid(const WeldedMesh& mesh);

}  // namespace sconce
