#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <functional>
#include <map>
#include <numbers>
#include <random>

#include "core/convert.hpp"
#include "mesh/mesh_geometry.hpp"

namespace sconce {
namespace {

struct CutTriangle {
  std::array<std::uint32_t, 3> vertices;
  std::array<glm::vec3, 3> corners;
  const Cluster* cluster;

  [[nodiscard]] glm::vec3 middle() const { return (corners[0] + corners[1] + corners[2]) / 3.0F; }
  [[nodiscard]] float area() const {
    return glm::length(glm::cross(corners[1] - corners[0], corners[2] - corners[0])) / 2;
  }
};

/// What is drawn for an eye that tolerates an error of `angle`, found through the tree.
std::vector<CutTriangle> cutFor(const MeshGeometry& mesh, const glm::vec3& eye, float angle) {
  const auto shows = [&](const LodError& lod) {
    return lod.error > angle * std::max(glm::distance(eye, glm::vec3(lod.sphere)) - lod.sphere.w, 0.0F);
  };
  std::vector<CutTriangle> cut;
  for (std::vector spans{mesh.root}; !spans.empty();) {
    const ClusterSpan span = spans.back();
    spans.pop_back();
    for (const Cluster& cluster : std::span(mesh.clusters).subspan(span.first, span.count)) {
      if (!shows(cluster.coarser) || shows(cluster.own)) continue;
      if (span.ofNodes) spans.push_back(cluster.children);
      for (std::uint32_t i = 0; i < 3 * cluster.triangleCount; ++i) {
        if (i % 3 == 0) cut.push_back({{}, {}, &cluster});
        cut.back().vertices[i % 3] = mesh.indices[cluster.firstIndex + i];
        cut.back().corners[i % 3] = mesh.positionOf(cut.back().vertices[i % 3]);
      }
    }
  }
  return cut;
}

/// Those that no other triangle walks the other way.
std::vector<std::pair<glm::vec3, glm::vec3>> openEdgesOf(const std::vector<CutTriangle>& cut) {
  std::map<std::array<float, 6>, int> balances;
  for (const CutTriangle& triangle : cut) {
    for (std::size_t i = 0; i < 3; ++i) {
      const glm::vec3 a = triangle.corners[i], b = triangle.corners[(i + 1) % 3];
      ++balances[{a.x, a.y, a.z, b.x, b.y, b.z}];
      --balances[{b.x, b.y, b.z, a.x, a.y, a.z}];
    }
  }
  std::vector<std::pair<glm::vec3, glm::vec3>> edges;
  for (const auto& [e, balance] : balances) {
    if (balance > 0) edges.emplace_back(glm::vec3(e[0], e[1], e[2]), glm::vec3(e[3], e[4], e[5]));
  }
  return edges;
}

/// A grid over the unit square, which is its texture coordinates too. Each vertex is `place(u, v)`.
MeshDesc sheet(std::uint32_t steps, const std::function<std::pair<Vec3, Vec3>(float, float)>& place) {
  MeshDesc desc;
  for (std::uint32_t i = 0; i <= steps; ++i) {
    for (std::uint32_t j = 0; j <= steps; ++j) {
      desc.uv0.push_back({static_cast<float>(i) / steps, static_cast<float>(j) / steps});
      const auto [position, normal] = place(desc.uv0.back().x, desc.uv0.back().y);
      desc.positions.push_back(position);
      desc.normals.push_back(normal);
      const std::uint32_t at = i * (steps + 1) + j, next = at + steps + 1;
      if (i < steps && j < steps) desc.indices.insert(desc.indices.end(), {at, next, next + 1, at, next + 1, at + 1});
    }
  }
  return desc;
}

/// A tube of radius 1 around a circle of radius 3, with two seams.
const MeshGeometry& torus() {
  static const auto kMesh = buildMeshGeometry(sheet(128, [](float u, float v) {
    const float ring = 2 * std::numbers::pi_v<float> * std::fmod(u, 1.0F),
                tube = 2 * std::numbers::pi_v<float> * std::fmod(v, 1.0F);
    const Vec3 outward{std::cos(ring), std::sin(ring), 0},
        normal = outward * std::cos(tube) + Vec3{0, 0, std::sin(tube)};
    return std::pair(outward * 3 + normal, normal);
  }));
  return *kMesh;
}

TEST(Lod, EveryCutOfAClosedMeshIsClosedAndKeepsItsSeams) {
  std::mt19937 random(1);
  std::normal_distribution<float> normal;
  for (float distance = 2; distance < 300; distance *= 1.7F) {
    const glm::vec3 eye = distance * glm::normalize(glm::vec3{normal(random), normal(random), normal(random)});
    const std::vector<CutTriangle> cut = cutFor(torus(), eye, 0.004F);
    EXPECT_TRUE(openEdgesOf(cut).empty()) << distance;
    for (const CutTriangle& triangle : cut) {
      const glm::vec2 step = glm::abs(torus().uv0[triangle.vertices[0]] - torus().uv0[triangle.vertices[1]]);
      ASSERT_LE(std::max(step.x, step.y), 0.6F) << "a triangle straddles a seam, from " << distance;
    }
  }
}

TEST(Lod, TrianglesFollowTheToleranceAndStayWithinTheirStray) {
  constexpr float kFacetDepth = 0.002F;  // Of the full mesh.
  std::size_t finer = torus().drawnIndexCount / 3;
  for (const float tolerance : {0.01F, 0.04F, 0.16F}) {
    const std::vector<CutTriangle> cut = cutFor(torus(), {0, 0, 1000}, tolerance / 1000);
    EXPECT_LT(cut.size(), std::exchange(finer, cut.size()) * 2 / 3);
    for (const CutTriangle& triangle : cut) {
      const glm::vec3 p = triangle.middle();
      ASSERT_LE(std::abs(std::hypot(std::hypot(p.x, p.y) - 3, p.z) - 1), triangle.cluster->stray + kFacetDepth);
      ASSERT_LE(triangle.cluster->stray, tolerance);
    }
  }
  EXPECT_LE(cutFor(torus(), {0, 0, 1000}, 1).size(), 2 * kClusterTriangles);
}

TEST(Lod, TheBorderOfAModuleHardlyMoves) {
  const auto heightAt = [](float x, float y) { return 0.05F * std::sin(9 * x) * std::sin(7 * y + 1); };
  const auto mesh = buildMeshGeometry(sheet(64, [&](float u, float v) {
    return std::pair(Vec3{u, v, heightAt(u, v)}, Vec3{0, 0, 1});
  }));
  constexpr float kTolerance = 0.03F, kChordDepth = 1.3e-4F;
  const std::vector<CutTriangle> cut = cutFor(*mesh, {0, 0, 1000}, kTolerance / 1000);
  EXPECT_LT(cut.size(), mesh->drawnIndexCount / 3 / 8);
  float length = 0;
  for (const auto& [from, to] : openEdgesOf(cut)) {
    const glm::vec3 middle = (from + to) / 2.0F;
    length += glm::distance(glm::vec2(from), glm::vec2(to));
    EXPECT_NEAR(middle.z, heightAt(middle.x, middle.y), 1.1F * kTolerance / kBorderErrorWeight + kChordDepth);
  }
  EXPECT_NEAR(length, 4, 1e-4);
}

TEST(Lod, ACrownOfLeavesKeepsItsArea) {
  std::mt19937 random(2);
  std::uniform_real_distribution<float> coordinate(-1, 1);
  const auto anywhere = [&] { return glm::vec3{coordinate(random), coordinate(random), coordinate(random)}; };
  constexpr std::uint32_t kLeaves = 3000;
  constexpr float kSide = 0.05F;
  MeshDesc desc;
  for (std::uint32_t i = 0; i < 4 * kLeaves; i += 4) {
    const glm::vec3 corner = anywhere(), right = glm::normalize(anywhere()) * kSide;
    const glm::vec3 up = glm::normalize(glm::cross(right, anywhere())) * kSide;
    for (const glm::vec3& p : {corner, corner + right, corner + right + up, corner + up})
      desc.positions.push_back(fromGlm(p));
    desc.indices.insert(desc.indices.end(), {i, i + 1, i + 2, i, i + 2, i + 3});
  }
  const auto mesh = buildMeshGeometry(desc);
  for (const float tolerance : {0.5F, 1.0F}) {
    const std::vector<CutTriangle> cut = cutFor(*mesh, {0, 0, 1000}, tolerance / 1000);
    float area = 0;
    for (const CutTriangle& triangle : cut) area += triangle.area();
    EXPECT_LT(cut.size(), kLeaves);
    EXPECT_NEAR(area / (kLeaves * kSide * kSide), 1, 0.15) << tolerance;
  }
}

TEST(Lod, TheSharesOfWorkThatAreToldMakeAboutOne) {
  std::atomic<double> done = 0;
  buildMeshGeometry(sheet(64,
                          [](float u, float v) {
                            return std::pair(Vec3{u, v, u * v}, Vec3{0, 0, 1});
                          }),
                    {.advance = [&](double share) { done += share; }});
  EXPECT_NEAR(done, 1, 0.2);
}

TEST(Lod, DegenerateAndTangledTrianglesGiveAWholeTree) {
  std::mt19937 random(3);
  MeshDesc desc{.positions = std::vector<Vec3>(300), .normals = std::vector<Vec3>(300, {0, 1, 0})};
  for (Vec3& position : desc.positions)
    position = {static_cast<float>(random() % 5), static_cast<float>(random() % 5), static_cast<float>(random() % 2)};
  for (int i = 0; i < 3 * 5000; ++i) desc.indices.push_back(random() % 300);
  const auto mesh = buildMeshGeometry(desc);
  EXPECT_EQ(cutFor(*mesh, {0, 0, 1000}, 0).size(), 5000U);
  EXPECT_FALSE(cutFor(*mesh, {0, 0, 1000}, 1).empty());
}

}  // namespace
}  // namespace sconce
