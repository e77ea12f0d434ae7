#include "mesh/mesh_geometry.hpp"

#include <gmock/gmock.h>

#include <numbers>
#include <random>
#include <set>

#include <sconce/error.hpp>

namespace sconce {
namespace {

using Triangle = std::array<std::uint32_t, 3>;

/// Each from its lowest index, with its winding kept.
std::multiset<Triangle> trianglesOf(const std::vector<std::uint32_t>& indices, std::size_t count) {
  std::multiset<Triangle> triangles;
  for (std::size_t i = 0; i < count; i += 3) {
    Triangle triangle{indices[i], indices[i + 1], indices[i + 2]};
    std::rotate(triangle.begin(), std::ranges::min_element(triangle), triangle.end());
    triangles.insert(triangle);
  }
  return triangles;
}

/// Closed and facing outward: a tube of radius 1 around a circle of radius 3 in the XY plane.
MeshDesc torus(std::uint32_t steps) {
  MeshDesc desc;
  for (std::uint32_t i = 0; i < steps; ++i) {
    for (std::uint32_t j = 0; j < steps; ++j) {
      const float turn = 2 * std::numbers::pi_v<float> / steps, ring = turn * i, tube = turn * j;
      const Vec3 outward{std::cos(ring), std::sin(ring), 0};
      desc.normals.push_back(outward * std::cos(tube) + Vec3{0, 0, std::sin(tube)});
      desc.positions.push_back(outward * 3 + desc.normals.back());
      const auto at = [&](std::uint32_t di, std::uint32_t dj) { return (i + di) % steps * steps + (j + dj) % steps; };
      desc.indices.insert(desc.indices.end(), {at(0, 0), at(1, 0), at(1, 1), at(0, 0), at(1, 1), at(0, 1)});
    }
  }
  return desc;
}

void expectClustersCoverTheIndices(const MeshGeometry& mesh) {
  std::vector<Cluster> clusters = mesh.clusters;
  std::erase_if(clusters, [](const Cluster& cluster) { return cluster.triangleCount == 0; });
  std::ranges::sort(clusters, {}, &Cluster::firstIndex);
  std::uint32_t next = 0;
  for (const Cluster& cluster : clusters) {
    EXPECT_EQ(cluster.firstIndex, next);
    EXPECT_LE(cluster.triangleCount, kClusterTriangles);
    for (; next < cluster.firstIndex + 3 * cluster.triangleCount; ++next) {
      const glm::vec3 position = mesh.positionOf(mesh.indices[next]);
      EXPECT_EQ(glm::clamp(position, cluster.bounds.min, cluster.bounds.max), position);
    }
  }
  EXPECT_EQ(next, mesh.indices.size());
}

TEST(MeshGeometry, TheFewestClustersHoldEveryTriangleOfARandomHeap) {
  std::mt19937 random(1);
  std::uniform_real_distribution<float> coordinate(-5, 5);
  for (const std::uint32_t triangles : {1, 31, 32, 33, 100, 1500}) {
    MeshDesc desc{.positions = std::vector<Vec3>(50), .normals = std::vector<Vec3>(50, {0, 1, 0})};
    for (Vec3& position : desc.positions) position = {coordinate(random), coordinate(random), coordinate(random)};
    for (std::uint32_t i = 0; i < 3 * triangles; ++i) desc.indices.push_back(random() % 16 * 3 + i % 3);
    const auto mesh = buildMeshGeometry(desc);
    EXPECT_EQ(trianglesOf(mesh->indices, mesh->drawnIndexCount), trianglesOf(desc.indices, desc.indices.size()));
    const auto isFinest = [](const Cluster& cluster) { return cluster.triangleCount > 0 && cluster.own.error == 0; };
    EXPECT_EQ(std::ranges::count_if(mesh->clusters, isFinest), (triangles + kClusterTriangles - 1) / kClusterTriangles);
    expectClustersCoverTheIndices(*mesh);
  }
}

TEST(MeshGeometry, OnlyAClosedMeshThatFacesOutwardIsSolid) {
  MeshDesc desc = torus(8);
  EXPECT_TRUE(buildMeshGeometry(desc)->solid);
  std::ranges::reverse(desc.indices);
  EXPECT_FALSE(buildMeshGeometry(desc)->solid);
  desc = torus(8);
  desc.indices.resize(desc.indices.size() - 3);
  EXPECT_FALSE(buildMeshGeometry(desc)->solid);
  const MeshDesc sheet{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .indices = {0, 1, 2, 2, 1, 0}};
  EXPECT_FALSE(buildMeshGeometry(sheet)->solid);
}

TEST(MeshGeometry, VerticesThatNoTriangleUsesDoNoHarm) {
  const auto mesh = buildMeshGeometry({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {9, 9, 9}},
                                       .normals = std::vector<Vec3>(4, {0, 0, 1}),
                                       .uv0 = {{0, 1}, {1, 1}, {0, 0}, {0, 0}},
                                       .indices = {0, 1, 2}});
  EXPECT_EQ(mesh->bounds.max, glm::vec3(1, 1, 0));
  EXPECT_THAT(mesh->tangents, testing::Each(glm::vec4(1, 0, 0, 1)));
}

TEST(MeshGeometry, BadDescriptionsAreRefusedByName) {
  const auto expectRefusal = [](const MeshDesc& desc, const char* cause) {
    EXPECT_THAT([&] { buildMeshGeometry(desc); }, testing::ThrowsMessage<Error>(testing::HasSubstr(cause)));
  };
  const std::vector<Vec3> three(3);
  expectRefusal({.name = "rock"}, "mesh 'rock': there are no positions");
  expectRefusal({.positions = three, .indices = {0, 1}}, "not a multiple of 3");
  expectRefusal({.positions = three, .indices = {0, 1, 3}}, "index 3 is out of range");
  expectRefusal({.positions = three, .uv0 = {{0, 0}}}, "uv0 has 1 elements");
  expectRefusal({.positions = {{}, {}, {0, std::nanf(""), 0}}}, "positions[2] is not finite");
}

}  // namespace
}  // namespace sconce
