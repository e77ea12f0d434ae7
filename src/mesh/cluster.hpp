#pragma once

#include <span>
#include <vector>

#include "core/geometry.hpp"

namespace sconce {

inline constexpr std::uint32_t kClusterTriangles = 32;
inline constexpr std::uint32_t kSpanClusters = 32;

/// The error of a step of simplification, with all the steps before it. Its sphere encloses theirs and its error is no
/// smaller, so the projected error is monotonic from any viewpoint.
struct LodError {
  glm::vec4 sphere{0};  ///< A centre and a radius.
  float error = 0;      ///< The size of the largest visible change, in the mesh's units.
};

/// The `coarser` error of the coarsest clusters, which nothing replaces.
inline constexpr float kInfiniteLodError = 1e18F;

/// Up to kSpanClusters consecutive clusters, or nodes.
struct ClusterSpan {
  std::uint32_t first = 0, count = 0;
  bool ofNodes = false;
};

/// Up to kClusterTriangles neighbouring triangles of one level of detail: the unit of culling. It is drawn where its
/// own error is too small to see and the coarser one is not. A node of the tree over them has children and no
/// triangles.
struct Cluster {
  Aabb bounds;
  LodError own, coarser;
  std::uint32_t firstIndex = 0, triangleCount = 0;
  ClusterSpan children;
  float stray = 0;             ///< Its geometric deviation from the full mesh, in the mesh's units.
  bool movedBorder = false;    ///< It holds a simplified border, along which another mesh may abut.
  glm::vec4 cone{0, 0, 0, 1};  ///< The normal cone: its axis, and the sine of its half angle.
};

/// The error of moving an open border is multiplied by this, so that any crack between abutting meshes is narrow enough
/// for the rasterisers to close.
inline constexpr float kBorderErrorWeight = 32;

/// A vertex that only simplified levels have: one of the full mesh's, in another place.
struct MovedVertex {
  std::uint32_t source = 0;
  glm::vec3 position{0};
};

/// Reorders triangles into the fewest clusters that can hold them, whose `firstIndex` counts from the start of
/// `indices`. `useSah` splits by the surface area heuristic, and not at the median. That takes several times as long,
/// and pays in modular pieces, whose triangles differ much in size.
std::vector<Cluster> makeClusters(std::span<const glm::vec3> positions, std::span<std::uint32_t> indices, bool useSah);

}  // namespace sconce
