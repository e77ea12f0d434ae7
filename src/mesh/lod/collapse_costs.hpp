#pragma once

#include "mesh/lod/patch.hpp"
#include "mesh/lod/quadric.hpp"

namespace sconce::lod {

/// What it costs to move a patch's points and vertices, as squared errors summed over area. Attributes count as in
/// Hoppe, "New Quadric Metric for Simplifying Meshes with Appearance Attributes".
class CollapseCosts {
 public:
  explicit CollapseCosts(const Patch& patch);

  /// Penalises moving a triangle's edge within the triangle's plane, with a strength of up to 1.
  void addEdgeQuadric(const glm::uvec3& triangle, int firstCorner, double strength);

  [[nodiscard]] double areaAround(std::uint32_t point) const { return points_[point].area; }
  [[nodiscard]] double ofPoint(std::uint32_t from, std::uint32_t to) const {
    return points_[from].planes.at(patch_.points[to].position);
  }
  [[nodiscard]] double ofVertex(std::uint32_t from, std::uint32_t to) const;

  void mergePoint(std::uint32_t from, std::uint32_t to);
  void mergeVertex(std::uint32_t from, std::uint32_t to);

 private:
  struct PointCost {
    Quadric planes;
    double area = 0;
  };
  struct VertexCost {
    Quadric fields;  // Each triangle's attributes, as linear functions of position.
    double lengthWeight = 0, shadeWeight = 0;
  };
  void addTriangle(const glm::uvec3& triangle);

  const Patch& patch_;
  std::vector<PointCost> points_;
  std::vector<VertexCost> vertices_;
  std::vector<glm::dvec4> fieldSums_;  // For each vertex and channel.
};

}  // namespace sconce::lod
