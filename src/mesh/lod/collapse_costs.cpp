#include "mesh/lod/collapse_costs.hpp"

namespace sconce::lod {

CollapseCosts::CollapseCosts(const Patch& patch)
    : patch_(patch),
      points_(patch.points.size()),
      vertices_(patch.pointOf.size()),
      fieldSums_(patch.attributes.size(), glm::dvec4(0)) {
  for (const glm::uvec3& triangle : patch.triangles) addTriangle(triangle);
}

void CollapseCosts::addTriangle(const glm::uvec3& triangle) {
  const glm::dvec3 origin(patch_.positionOf(triangle.x));
  const glm::dvec3 toSecond = glm::dvec3(patch_.positionOf(triangle.y)) - origin;
  const glm::dvec3 toThird = glm::dvec3(patch_.positionOf(triangle.z)) - origin;
  const glm::dvec3 across = glm::cross(toSecond, toThird);
  const double area = glm::length(across);
  if (area < 1e-14) return;
  const glm::dvec3 normal = across / area;
  const glm::dvec3 perSecond = glm::cross(toThird, normal) / area, perThird = glm::cross(normal, toSecond) / area;

  VertexCost cost{{}, area, area * area};
  for (std::size_t channel = 0; channel < patch_.channels; ++channel) {
    const auto valueAt = [&](int corner) { return double{patch_.attributesOf(triangle[corner])[channel]}; };
    const glm::dvec3 gradient = (valueAt(1) - valueAt(0)) * perSecond + (valueAt(2) - valueAt(0)) * perThird;
    const glm::dvec4 field(gradient, valueAt(0) - glm::dot(gradient, origin));
    const double weight = channel < patch_.lengthChannels ? cost.lengthWeight : cost.shadeWeight;
    cost.fields.add(field, weight);
    for (int corner = 0; corner < 3; ++corner)
      fieldSums_[triangle[corner] * patch_.channels + channel] += weight * field;
  }
  Quadric plane;
  plane.add({normal, -glm::dot(normal, origin)}, area);
  for (int corner = 0; corner < 3; ++corner) {
    PointCost& point = points_[patch_.pointOf[triangle[corner]]];
    point.planes.add(plane);
    point.area += area;
    VertexCost& vertex = vertices_[triangle[corner]];
    vertex.fields.add(cost.fields);
    vertex.lengthWeight += cost.lengthWeight;
    vertex.shadeWeight += cost.shadeWeight;
  }
}

void CollapseCosts::addEdgeQuadric(const glm::uvec3& triangle, int firstCorner, double strength) {
  const std::uint32_t from = triangle[firstCorner], to = triangle[(firstCorner + 1) % 3];
  const glm::dvec3 origin(patch_.positionOf(from)), normal(patch_.normalOf(triangle));
  const glm::dvec3 side = glm::cross(glm::dvec3(patch_.positionOf(to)) - origin, normal);
  if (glm::length(side) < 1e-20) return;
  const glm::dvec3 unit = glm::normalize(side);
  for (const std::uint32_t vertex : {from, to})
    points_[patch_.pointOf[vertex]].planes.add({unit, -glm::dot(unit, origin)}, 2 * strength * glm::length(normal));
}

double CollapseCosts::ofVertex(std::uint32_t from, std::uint32_t to) const {
  const VertexCost& cost = vertices_[from];
  const glm::dvec4 position(patch_.positionOf(to), 1);
  const float* values = patch_.attributesOf(to);
  double sum = cost.fields.at(position);
  for (std::size_t channel = 0; channel < patch_.channels; ++channel) {
    const double value = values[channel];
    const double weight = channel < patch_.lengthChannels ? cost.lengthWeight : cost.shadeWeight;
    sum += value * (weight * value - 2 * glm::dot(fieldSums_[from * patch_.channels + channel], position));
  }
  return sum;
}

void CollapseCosts::mergePoint(std::uint32_t from, std::uint32_t to) {
  points_[to].planes.add(points_[from].planes);
  points_[to].area += points_[from].area;
}

void CollapseCosts::mergeVertex(std::uint32_t from, std::uint32_t to) {
  vertices_[to].fields.add(vertices_[from].fields);
  vertices_[to].lengthWeight += vertices_[from].lengthWeight;
  vertices_[to].shadeWeight += vertices_[from].shadeWeight;
  for (std::size_t channel = 0; channel < patch_.channels; ++channel)
    fieldSums_[to * patch_.channels + channel] += fieldSums_[from * patch_.channels + channel];
}

}  // namespace sconce::lod
