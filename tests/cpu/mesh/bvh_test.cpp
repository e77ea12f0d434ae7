#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "mesh/triangle_bvh.hpp"

namespace sconce {
namespace {

using BoxOfLeaf = std::function<Aabb(const glm::uvec4& leaf)>;
using Corners = std::array<std::uint32_t, 3>;

/// The depth of the GPU's stack, which the instances' tree shares with a mesh's.
constexpr std::size_t kMaxLevels = 32 / 2;

struct BvhBuilding : testing::Test {
  float between(float low, float high) { return low + (high - low) * static_cast<float>(random() % 65536) / 65536; }
  glm::vec3 anyPoint() { return {between(-1, 1), between(-1, 1), between(-1, 1)}; }

  std::vector<Aabb> randomBoxes(std::size_t count, float scale, glm::vec3 offset = {}) {
    std::vector<Aabb> boxes(count);
    for (Aabb& box : boxes) {
      const glm::vec3 corner = offset + scale * anyPoint();
      box.add(corner);
      box.add(corner + scale * anyPoint() * std::pow(10.F, between(-4, 0)));
    }
    return boxes;
  }

  static Bvh treeOver(const std::vector<Aabb>& boxes, std::uint32_t leafWords = 1) {
    return buildBvh(boxes, leafWords,
                    [](std::uint32_t item, std::uint32_t, std::span<glm::uvec4> leaf) { leaf[0] = glm::uvec4(item); });
  }

  /// Checks that each box under a node holds all the leaves under it, and returns those leaves.
  static std::vector<glm::uvec4> checkedLeaves(const Bvh& tree, const BoxOfLeaf& boxOf, std::uint32_t address = 0) {
    const BvhNode node = tree.nodeAt(address);
    std::vector<glm::uvec4> all;
    for (int slot = 0; slot < 8; ++slot) {
      if (!node.isUsed(slot)) continue;
      const std::uint32_t child = tree.addressOf(node, slot);
      const Aabb outer = node.boxOf(slot);
      for (const glm::uvec4& leaf :
           node.isInner(slot) ? checkedLeaves(tree, boxOf, child) : std::vector{tree.words.at(child)}) {
        const Aabb inner = boxOf(leaf);
        EXPECT_TRUE(glm::min(outer.min, inner.min) == outer.min && glm::max(outer.max, inner.max) == outer.max)
            << "slot " << slot << " of node " << address;
        all.push_back(leaf);
      }
    }
    return all;
  }

  static void expectSound(const Bvh& tree, const std::vector<Aabb>& boxes) {
    std::vector<std::uint32_t> found, expected(boxes.size());
    for (const glm::uvec4& leaf : checkedLeaves(tree, [&](const glm::uvec4& item) { return boxes.at(item.x); }))
      found.push_back(leaf.x);
    std::ranges::sort(found);
    std::iota(expected.begin(), expected.end(), 0);
    EXPECT_EQ(found, expected);
    EXPECT_EQ(tree.levelEnds.back(), tree.nodes.size());
    EXPECT_LE(tree.levelEnds.size(), kMaxLevels);
  }

  /// The least of its rotations, which keep its winding.
  static Corners canonical(Corners c) { return std::min({c, Corners{c[1], c[2], c[0]}, Corners{c[2], c[0], c[1]}}); }

  /// Returns the number of leaves.
  static std::size_t expectEachTriangleOnce(const std::vector<glm::vec3>& positions,
                                            const std::vector<std::uint32_t>& indices) {
    const std::vector<glm::uvec4> leaves =
        checkedLeaves(buildTriangleBvh(positions, indices), [&](const glm::uvec4& leaf) {
          Aabb box;
          for (int i = 0; i < 4; ++i) box.add(positions.at(leaf[i]));
          return box;
        });
    std::vector<Corners> found, expected;
    // A triangle that names a vertex twice has no area, and need not be kept.
    const auto note = [](std::vector<Corners>& list, Corners c) {
      if (c[0] != c[1] && c[1] != c[2] && c[2] != c[0]) list.push_back(canonical(c));
    };
    for (const glm::uvec4& leaf : leaves) {
      note(found, {leaf.x, leaf.y, leaf.z});
      note(found, {leaf.x, leaf.z, leaf.w});
    }
    for (std::size_t i = 0; i < indices.size(); i += 3) note(expected, {indices[i], indices[i + 1], indices[i + 2]});
    std::ranges::sort(found);
    std::ranges::sort(expected);
    EXPECT_EQ(found, expected);
    return leaves.size();
  }

  std::mt19937 random{1};
};

TEST_F(BvhBuilding, EveryItemIsInOneLeafInsideAllTheBoxesAboveIt) {
  for (const std::size_t count : {0, 1, 2, 8, 9, 65, 1000}) {
    for (const float scale : {1e-6F, 1.F, 1e17F}) {
      SCOPED_TRACE(testing::Message() << count << " boxes within " << scale);
      const std::vector<Aabb> boxes = randomBoxes(count, scale, glm::vec3(count % 2 * scale * 5));
      expectSound(treeOver(boxes, count % 2 == 0 ? 1 : 4), boxes);
    }
  }
}

TEST_F(BvhBuilding, SmallBoxesFarFromTheOriginAreHeld) {
  const std::vector<Aabb> boxes = randomBoxes(500, 0.05F, {5000, -300, 20000});
  expectSound(treeOver(boxes), boxes);
}

TEST_F(BvhBuilding, ARefitHoldsLeavesThatHaveMoved) {
  Bvh tree = treeOver(randomBoxes(700, 1), 4);
  for (const float scale : {100.F, 0.01F}) {
    const std::vector<Aabb> moved = randomBoxes(700, scale, {3, 2, 1});
    const Refit refit = refitBvh(tree, [&](const glm::uvec4& leaf) { return moved.at(leaf.x); });
    expectSound(tree, moved);
    Aabb all;
    for (const Aabb& box : moved) all.add(box);
    EXPECT_TRUE(refit.bounds.min == all.min && refit.bounds.max == all.max);
  }
}

TEST_F(BvhBuilding, DegenerateBoxesMakeAShallowTree) {
  const std::vector<std::function<Aabb(float)>> kinds{
      [](float) {
        return Aabb{glm::vec3(1), glm::vec3(1)};
      },
      [](float) {
        return Aabb{glm::vec3(-1), glm::vec3(1)};
      },
      [](float i) {
        return Aabb{{i, 0, 0}, {i, 0, 0}};
      },
      [](float i) {
        return Aabb{glm::vec3(-i), glm::vec3(i)};
      },
      [](float i) {
        return Aabb{glm::vec3(std::pow(1.01F, i - 1000)), glm::vec3(std::pow(1.01F, i - 999))};
      }};
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    SCOPED_TRACE(kind);
    std::vector<Aabb> boxes(2000);
    for (std::size_t i = 0; i < boxes.size(); ++i) boxes[i] = kinds[kind](static_cast<float>(i));
    expectSound(treeOver(boxes), boxes);
  }
}

TEST_F(BvhBuilding, GroupsHoldEachItemOnce) {
  std::vector<int> uses(3000);
  for (const std::vector<std::uint32_t>& group : groupBoxes(randomBoxes(uses.size(), 10), 100)) {
    EXPECT_TRUE(!group.empty() && group.size() <= 100) << group.size();
    for (const std::uint32_t item : group) ++uses.at(item);
  }
  EXPECT_EQ(uses, std::vector(uses.size(), 1));
}

TEST_F(BvhBuilding, TheTrianglesOfAGridShareLeavesInPairs) {
  constexpr std::uint32_t kSide = 20;
  std::vector<glm::vec3> positions;
  std::vector<std::uint32_t> indices;
  for (std::uint32_t i = 0; i < kSide * kSide; ++i) {
    positions.emplace_back(i % kSide, between(0, 0.1F), i / kSide);
    if (i % kSide > 0 && i >= kSide)
      indices.insert(indices.end(), {i, i - 1, i - kSide - 1, i - kSide, i, i - kSide - 1});
  }
  EXPECT_LT(expectEachTriangleOnce(positions, indices), 0.6 * static_cast<double>(indices.size()) / 3);
}

TEST_F(BvhBuilding, EveryTriangleOfATangleIsInOneLeaf) {
  // With few vertices, triangles repeat, share an edge among many, and name a vertex twice.
  for (const std::size_t vertices : {1, 3, 6, 30, 1000}) {
    for (const std::size_t triangles : {1, 2, 300}) {
      SCOPED_TRACE(testing::Message() << triangles << " triangles on " << vertices << " vertices");
      std::vector<glm::vec3> positions(vertices);
      std::vector<std::uint32_t> indices(3 * triangles);
      std::ranges::generate(positions, [&] { return anyPoint(); });
      std::ranges::generate(indices, [&] { return random() % vertices; });
      expectEachTriangleOnce(positions, indices);
    }
  }
}

}  // namespace
}  // namespace sconce
