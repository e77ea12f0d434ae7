#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/geometry.hpp"

namespace sconce::lod {

inline constexpr std::size_t kMaxChannels = 17;

/// A group of clusters, cut out to be simplified. Vertices at one position share a point. It is scaled to a radius of
/// 1, and so are its errors.
struct Patch {
  struct Point {
    glm::vec3 position;
    std::uint32_t piece = 0;
    bool shared = false;           ///< With another group, so it is locked.
    bool onBorder = false;         ///< Of the mesh.
    std::uint8_t boundsFaces = 0;  ///< Which of the six faces of the mesh's bounds it lies in.
  };
  /// A connected component.
  struct Piece {
    std::vector<std::uint32_t> points, triangles;
    bool complete = true;  ///< All of it is in this patch.
    bool closed = true;
  };

  std::vector<Point> points;
  std::vector<std::uint32_t> pointOf;  ///< For each vertex.
  std::vector<glm::uvec3> triangles;   ///< Of vertices.
  std::vector<Piece> pieces;

  /// `channels` for each vertex. The first `lengthChannels` are lengths, such as texture coordinates scaled to the
  /// mesh's units. The rest are shading values, such as normals, whose error grows with the size of the triangle that
  /// shows them.
  std::vector<float> attributes;
  std::size_t channels = 0, lengthChannels = 0;

  [[nodiscard]] const glm::vec3& positionOf(std::uint32_t vertex) const { return points[pointOf[vertex]].position; }
  [[nodiscard]] const float* attributesOf(std::uint32_t vertex) const { return &attributes[vertex * channels]; }
  /// Twice as long as the triangle's area.
  [[nodiscard]] glm::vec3 normalOf(const glm::uvec3& triangle) const {
    const glm::vec3& first = positionOf(triangle.x);
    return glm::cross(positionOf(triangle.y) - first, positionOf(triangle.z) - first);
  }
};

/// What a patch becomes.
struct Simplified {
  std::vector<glm::uvec3> triangles;
  std::vector<std::pair<std::uint32_t, glm::vec3>> movedPoints;
  float error = 0;  ///< As LodError's.
  float stray = 0;  ///< As Cluster's.
  bool movedBorder = false;
};

/// Each method below aims at half the triangles, and returns nothing if it cannot get down to this many.
inline std::size_t maxKeptTriangles(const Patch& patch) {
  constexpr float kMaxKeptShare = 0.8F;
  return static_cast<std::size_t>(kMaxKeptShare * static_cast<float>(patch.triangles.size()));
}

/// For surfaces: collapses edges, by quadrics of position and attributes.
std::optional<Simplified> collapseEdges(const Patch& patch);

/// For trim: drops the pieces that barely stand out of a convex piece.
std::optional<Simplified> dropSunkenPieces(const Patch& patch);

/// For aggregates, such as leaves, bars and bricks: keeps one of two neighbouring pieces, and scales it up to cover
/// both.
std::optional<Simplified> thinPieces(const Patch& patch);

/// Sets `error` and `stray` for triangles that are made of the patch's own vertices, by sampling the patch against
/// them. `remap` has the vertex that each has collapsed into.
void measureDeviation(const Patch& patch, std::span<const std::uint32_t> remap, Simplified& result);

}  // namespace sconce::lod
