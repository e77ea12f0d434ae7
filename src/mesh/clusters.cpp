// Clusters come from splitting the triangles in two, again and again, only at counts that waste no cluster. That
// needs no connectivity, so a heap of separate boxes packs as well as one smooth surface.

#include "mesh/clusters.hpp"

#include <meshoptimizer.h>

#include <algorithm>

namespace sconce {
namespace {

/// Searching for the best split costs several sorts. It pays in modular pieces, whose triangles differ much in size;
/// dense meshes and the top of the tree do as well with the median.
constexpr std::size_t kLargestSearchedSpan = 1024;
constexpr std::size_t kLargestSearchedMesh = 16384;

struct Triangle {
  Aabb bounds;
  glm::vec4 key;  ///< Its centre, and its size: a few large triangles are best kept together.
  std::uint32_t firstIndex;
};

std::size_t clustersFor(std::size_t triangles) { return (triangles + kClusterTriangles - 1) / kClusterTriangles; }

float surfaceOf(const Aabb& box) {
  const glm::vec3 size = box.halfSize();
  return size.x * size.y + size.y * size.z + size.z * size.x;
}

/// Ties go by index, so that the result does not depend on the standard library.
auto orderAlong(int axis) {
  return [axis](const Triangle& a, const Triangle& b) {
    return a.key[axis] != b.key[axis] ? a.key[axis] < b.key[axis] : a.firstIndex < b.firstIndex;
  };
}

std::size_t splitAtMedian(std::span<Triangle> triangles) {
  Aabb centers;
  for (const Triangle& triangle : triangles) centers.add(glm::vec3(triangle.key));
  const glm::vec3 size = centers.halfSize();
  const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
  const std::size_t count = clustersFor(triangles.size()) / 2 * kClusterTriangles;
  std::nth_element(triangles.begin(), triangles.begin() + static_cast<std::ptrdiff_t>(count), triangles.end(),
                   orderAlong(axis));
  return count;
}

std::size_t splitAtLeastSurface(std::span<Triangle> triangles) {
  const std::size_t total = triangles.size();
  std::vector<float> tailSurfaces(total);
  float bestCost = std::numeric_limits<float>::infinity();
  std::size_t bestCount = kClusterTriangles;
  int bestAxis = 0;
  for (int axis = 0; axis < 4; ++axis) {
    std::sort(triangles.begin(), triangles.end(), orderAlong(axis));
    Aabb head, tail;
    for (std::size_t i = total; i-- > 0;) {
      tail.add(triangles[i].bounds);
      tailSurfaces[i] = surfaceOf(tail);
    }
    for (std::size_t count = 1; count < total; ++count) {
      head.add(triangles[count - 1].bounds);
      if (clustersFor(count) + clustersFor(total - count) > clustersFor(total)) continue;
      const float cost =
          surfaceOf(head) * static_cast<float>(count) + tailSurfaces[count] * static_cast<float>(total - count);
      if (cost >= bestCost) continue;
      bestCost = cost;
      bestCount = count;
      bestAxis = axis;
    }
  }
  std::sort(triangles.begin(), triangles.end(), orderAlong(bestAxis));
  return bestCount;
}

void appendCluster(MeshGeometry& mesh, std::span<const std::uint32_t> indices, std::span<Triangle> triangles) {
  Cluster cluster{{}, static_cast<std::uint32_t>(mesh.indices.size()), static_cast<std::uint32_t>(triangles.size())};
  std::ranges::sort(triangles, {}, &Triangle::firstIndex);

  // The optimiser's cost follows the highest index, so it gets indices local to the cluster.
  std::array<std::uint32_t, 3 * kClusterTriangles> vertices{}, local{};
  std::uint32_t vertexCount = 0, indexCount = 0;
  for (const Triangle& triangle : triangles) {
    cluster.bounds.add(triangle.bounds);
    for (const std::uint32_t vertex : indices.subspan(triangle.firstIndex, 3)) {
      std::uint32_t slot = 0;
      while (slot < vertexCount && vertices[slot] != vertex) ++slot;
      if (slot == vertexCount) vertices[vertexCount++] = vertex;
      local[indexCount++] = slot;
    }
  }
  meshopt_optimizeVertexCache(local.data(), local.data(), indexCount, vertexCount);
  for (std::uint32_t i = 0; i < indexCount; ++i) mesh.indices.push_back(vertices[local[i]]);
  mesh.clusters.push_back(cluster);
}

float largestIn(std::span<const Triangle> triangles) {
  float largest = 0;
  for (const Triangle& triangle : triangles) largest = std::max(largest, triangle.key.w);
  return largest;
}

void appendClusters(MeshGeometry& mesh, std::span<const std::uint32_t> indices, std::span<Triangle> triangles) {
  if (triangles.size() <= kClusterTriangles) return appendCluster(mesh, indices, triangles);
  const bool search = triangles.size() <= kLargestSearchedSpan && indices.size() <= 3 * kLargestSearchedMesh;
  const std::size_t count = search ? splitAtLeastSurface(triangles) : splitAtMedian(triangles);
  // Small triangles tend to be detail in front of large ones, so drawing them first saves overdraw.
  std::array halves{triangles.first(count), triangles.subspan(count)};
  if (largestIn(halves[0]) > 1.5F * largestIn(halves[1])) std::swap(halves[0], halves[1]);
  for (const std::span<Triangle> half : halves) appendClusters(mesh, indices, half);
}

}  // namespace

void appendCasterLod(MeshGeometry& mesh, std::span<const std::uint32_t> indices, float error) {
  std::vector<Triangle> triangles(indices.size() / 3);
  for (std::uint32_t i = 0; i < triangles.size(); ++i) {
    Aabb bounds;
    for (const std::uint32_t vertex : indices.subspan(3 * i, 3)) bounds.add(mesh.positions[vertex]);
    triangles[i] = {bounds, {bounds.center(), glm::length(bounds.halfSize())}, 3 * i};
  }
  const auto firstCluster = static_cast<std::uint32_t>(mesh.clusters.size());
  mesh.indices.reserve(mesh.indices.size() + indices.size());
  appendClusters(mesh, indices, triangles);
  mesh.casterLods.push_back({firstCluster, static_cast<std::uint32_t>(mesh.clusters.size()) - firstCluster, error});
}

}  // namespace sconce
