#include "mesh/welded_mesh.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>

#include "core/disjoint_sets.hpp"

namespace sconce {
namespace {

/// Joins the triangles that share an edge. False if some edge is not walked equally often in both directions.
bool joinIfClosed(const WeldedMesh& mesh, DisjointSets& parts) {
  struct Edge {
    std::uint64_t ends;
    std::uint32_t triangle;
    std::int32_t direction;
  };
  std::vector<Edge> edges(mesh.indices.size());
  std::uint64_t imbalance = 0;  // Cancels over a closed mesh, which spares most open ones the sort.
  for (std::uint32_t i = 0; i < edges.size(); ++i) {
    const std::uint64_t from = mesh.indices[i], to = mesh.indices[i % 3 == 2 ? i - 2 : i + 1];
    edges[i] = {(std::min(from, to) << 32U) | std::max(from, to), i / 3, from < to ? 1 : -1};
    imbalance += from < to ? edges[i].ends : -edges[i].ends;
  }
  if (imbalance != 0) return false;

  std::ranges::sort(edges, {}, &Edge::ends);
  for (std::size_t first = 0, next = 0; first < edges.size(); first = next) {
    int balance = 0;
    for (; next < edges.size() && edges[next].ends == edges[first].ends; ++next) {
      balance += edges[next].direction;
      parts.join(edges[first].triangle, edges[next].triangle);
    }
    if (balance != 0) return false;
  }
  return true;
}

}  // namespace

WeldedMesh weldByPosition(std::span<const glm::vec3> positions, std::span<const std::uint32_t> indices) {
  float largest = 1e-20F;
  for (const std::uint32_t index : indices) {
    const glm::vec3 size = glm::abs(positions[index]);
    largest = std::max({largest, size.x, size.y, size.z});
  }
  // Generated meshes often have a rounding error between the two sides of a seam.
  const float tolerance = std::ldexp(1.0F, std::ilogb(largest) - 21);
  std::vector<glm::vec3> keys(positions.begin(), positions.end());
  for (glm::vec3& key : keys) key = glm::floor(key / tolerance + 0.5F) + 0.0F;  // -0 becomes 0: bits are compared.
  WeldedMesh mesh{{}, std::vector<std::uint32_t>(keys.size()), {}, tolerance};
  const std::vector<std::uint32_t>& remap = mesh.pointOf;
  mesh.positions.resize(meshopt_generateVertexRemap(mesh.pointOf.data(), indices.data(), indices.size(), keys.data(),
                                                    keys.size(), sizeof(glm::vec3)));
  for (std::uint32_t i = 0; i < remap.size(); ++i) {
    if (remap[i] != kNone) mesh.positions[remap[i]] = positions[i];
  }
  mesh.indices.reserve(indices.size());
  for (std::size_t first = 0; first < indices.size(); first += 3) {
    const std::uint32_t a = remap[indices[first]], b = remap[indices[first + 1]], c = remap[indices[first + 2]];
    if (a != b && b != c && c != a) mesh.indices.insert(mesh.indices.end(), {a, b, c});
  }
  return mesh;
}

bool isSolid(const WeldedMesh& mesh) {
  const std::size_t triangleCount = mesh.indices.size() / 3;
  DisjointSets parts(triangleCount);
  if (triangleCount == 0 || !joinIfClosed(mesh, parts)) return false;

  struct Volume {
    double sum = 0, magnitude = 0;
  };
  std::vector<Volume> volumes(triangleCount);
  const auto corner = [&](std::size_t triangle, std::size_t k) {
    return glm::dvec3(mesh.positions[mesh.indices[3 * triangle + k]]);
  };
  for (std::uint32_t triangle = 0; triangle < triangleCount; ++triangle) {
    const std::uint32_t part = parts.find(triangle);
    const glm::dvec3 origin = corner(part, 0);
    const glm::dvec3 a = corner(triangle, 0) - origin, b = corner(triangle, 1) - a - origin;
    const glm::dvec3 normal = glm::cross(b, corner(triangle, 2) - a - origin);
    volumes[part].sum += glm::dot(a, normal);
    volumes[part].magnitude += glm::length(a) * glm::length(normal);
  }
  for (std::uint32_t triangle = 0; triangle < triangleCount; ++triangle) {
    // The margin keeps a double-sided sheet from passing as a solid by rounding.
    if (parts.find(triangle) == triangle && volumes[triangle].sum <= 1e-6 * volumes[triangle].magnitude) return false;
  }
  return true;
}

}  // namespace sconce
