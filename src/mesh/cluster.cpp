// Clusters come from splitting the triangles in two recursively, only at counts that need no extra cluster. That needs
// no connectivity, so a heap of separate boxes packs as well as one smooth surface.

#include "mesh/cluster.hpp"

#include <algorithm>
#include <cmath>

#include "core/parallel_for.hpp"

namespace sconce {
namespace {

/// Above this, a median split is as good.
constexpr std::size_t kMaxSahTriangles = 1024;
constexpr std::size_t kMinParallelTriangles = 65536;  ///< Fewer are not worth a thread.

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
  const int axis = centers.longestAxis();
  const std::size_t count = clustersFor(triangles.size()) / 2 * kClusterTriangles;
  std::nth_element(triangles.begin(), triangles.begin() + static_cast<std::ptrdiff_t>(count), triangles.end(),
                   orderAlong(axis));
  return count;
}

std::size_t splitBySah(std::span<Triangle> triangles) {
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

float largestIn(std::span<const Triangle> triangles) {
  float largest = 0;
  for (const Triangle& triangle : triangles) largest = std::max(largest, triangle.key.w);
  return largest;
}

/// Gives each of `clusters` its run of the triangles.
void split(std::span<Triangle> triangles, std::span<std::span<Triangle>> clusters, bool useSah) {
  if (triangles.size() <= kClusterTriangles) {
    std::ranges::sort(triangles, {}, &Triangle::firstIndex);
    clusters.front() = triangles;
    return;
  }
  const bool sah = useSah && triangles.size() <= kMaxSahTriangles;
  const std::size_t count = sah ? splitBySah(triangles) : splitAtMedian(triangles);
  // Small triangles tend to be detail in front of large ones, so drawing them first saves overdraw.
  std::array halves{triangles.first(count), triangles.subspan(count)};
  if (sah && largestIn(halves[0]) > 1.5F * largestIn(halves[1])) std::swap(halves[0], halves[1]);
  const std::size_t middle = clustersFor(halves[0].size());
  const auto splitHalf = [&](std::size_t half) {
    split(halves[half], half == 0 ? clusters.first(middle) : clusters.subspan(middle), useSah);
  };
  if (triangles.size() >= kMinParallelTriangles) return parallelFor(2, splitHalf);
  splitHalf(0);
  splitHalf(1);
}

glm::vec4 coneOf(std::span<const glm::vec3> positions, std::span<const std::uint32_t> indices) {
  std::array<glm::dvec3, kClusterTriangles> normals{};
  std::size_t count = 0;
  glm::dvec3 axis(0);
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const glm::dvec3 a(positions[indices[i]]), b(positions[indices[i + 1]]), c(positions[indices[i + 2]]);
    const glm::dvec3 normal = glm::cross(b - a, c - a);
    if (glm::dot(normal, normal) > 0) axis += normals[count++] = glm::normalize(normal);
  }
  if (glm::length(axis) < 1e-3) return Cluster().cone;
  axis = glm::normalize(axis);
  double cosine = 1;
  for (const glm::dvec3& normal : std::span(normals).first(count)) cosine = std::min(cosine, glm::dot(axis, normal));
  return {axis, cosine > 0 ? std::sqrt(1 - cosine * cosine) : 1};
}

}  // namespace

std::vector<Cluster> makeClusters(std::span<const glm::vec3> positions, std::span<std::uint32_t> indices, bool useSah) {
  const std::vector<std::uint32_t> unsorted(indices.begin(), indices.end());
  std::vector<Triangle> triangles(indices.size() / 3);
  for (std::uint32_t i = 0; i < triangles.size(); ++i) {
    Aabb bounds;
    for (const std::uint32_t vertex : indices.subspan(3 * i, 3)) bounds.add(positions[vertex]);
    triangles[i] = {bounds, {bounds.center(), glm::length(bounds.halfSize())}, 3 * i};
  }
  std::vector<std::span<Triangle>> runs(clustersFor(triangles.size()));
  if (!runs.empty()) split(triangles, runs, useSah);

  std::vector<Cluster> clusters;
  std::uint32_t next = 0;
  for (const std::span<Triangle> run : runs) {
    Cluster& cluster = clusters.emplace_back();
    cluster.firstIndex = next;
    cluster.triangleCount = static_cast<std::uint32_t>(run.size());
    for (const Triangle& triangle : run) {
      cluster.bounds.add(triangle.bounds);
      for (std::uint32_t corner = 0; corner < 3; ++corner) indices[next++] = unsorted[triangle.firstIndex + corner];
    }
    cluster.cone = coneOf(positions, indices.subspan(cluster.firstIndex, 3 * run.size()));
  }
  return clusters;
}

}  // namespace sconce
