#include "scene/octree.hpp"

#include <gtest/gtest.h>

#include <map>
#include <random>
#include <set>

#include "scene/shapes.hpp"

namespace sconce {
namespace {

/// An octree, the same boxes in a plain map, and a copy of the layout that hears only of logged changes.
class OctreeTest : public testing::Test {
 protected:
  void set(std::uint32_t item, const Aabb& box) { tree.set(item, boxes[item] = box); }
  void erase(std::uint32_t item) {
    boxes.erase(item);
    tree.erase(item);
  }

  float uniform(float low, float high) { return std::uniform_real_distribution<float>(low, high)(random); }
  glm::vec3 point(float reach) { return {uniform(-reach, reach), uniform(-reach, reach), uniform(-reach, reach)}; }
  Aabb box(float reach) {
    const glm::vec3 center = point(reach), half = glm::abs(point(std::exp2(uniform(-6, 5))));
    return {center - half, center + half};
  }

  void editAtRandom(std::uint32_t item, float eraseShare) {
    const float choice = uniform(0, 1);
    if (choice < eraseShare) return erase(item);
    if (choice < 0.7F && boxes.contains(item)) {
      const glm::vec3 step = point(2);
      return set(item, {boxes[item].min + step, boxes[item].max + step});
    }
    set(item, box(choice > 0.998F ? std::exp2(uniform(10, 50)) : 100));
  }

  template <class Shape>
  void expectSameAsBruteForce(const Shape& shape) {
    std::multiset<std::uint32_t> found, expected;
    tree.forEach([&](const Aabb& bounds) { return touches(shape, bounds); },
                 [&](std::uint32_t item) { found.insert(item); });
    for (const auto& [item, bounds] : boxes) {
      if (touches(shape, bounds)) expected.insert(item);
    }
    EXPECT_EQ(found, expected);
  }

  void expectSoundCopy() {
    copy.nodes.resize(layout.nodes.size());
    copy.cells.resize(layout.cells.size());
    for (const std::uint32_t node : changes.nodes.indices()) copy.nodes[node] = layout.nodes[node];
    for (const std::uint32_t cell : changes.cells.indices()) copy.cells[cell] = layout.cells[cell];
    changes = {};
    seen.clear();
    if (layout.root != kNone) walkCopy(layout.root, 1);
    EXPECT_EQ(seen.size(), boxes.size());
  }

  void walkCopy(std::uint32_t index, std::uint32_t depth) {
    ASSERT_LE(depth, kMaxOctreeDepth);
    const OctreeNode& node = copy.nodes[index];
    const std::size_t before = seen.size();
    Aabb bounds;
    for (std::uint32_t next = node.firstCell; next != kNone; next = copy.cells[next].next) {
      const OctreeCell& cell = copy.cells[next];
      Aabb cellBounds;
      for (const std::uint32_t item : std::span(cell.items).first(cell.count)) {
        ASSERT_TRUE(seen.insert(item).second);
        cellBounds.add(boxes.at(item));
      }
      ASSERT_TRUE(cell.count > 0 && cell.bounds == cellBounds);
      bounds.add(cellBounds);
    }
    for (const std::uint32_t child : node.children) {
      if (child == kNone) continue;
      walkCopy(child, depth + 1);
      bounds.add(copy.nodes[child].bounds);
    }
    EXPECT_TRUE(node.bounds == bounds);
    EXPECT_EQ(node.itemCount, seen.size() - before);
  }

  void fillFloor(std::uint32_t side) {
    for (std::uint32_t i = 0; i < side * side; ++i) {
      const std::uint32_t row = i / side;
      const glm::vec3 corner(i % side, 0, row);
      set(i, {corner, corner + 1.0F});
    }
    tree.tidy();
  }

  int boxesTestedAround(const glm::vec3& center) {
    int tests = 0;
    tree.forEach([&](const Aabb& bounds) { return ++tests, touches(Ball{center, 1}, bounds); }, [](std::uint32_t) {});
    return tests;
  }

  OctreeLayout layout, copy;
  OctreeChanges changes;
  Octree tree{layout, changes};
  std::map<std::uint32_t, Aabb> boxes;
  std::set<std::uint32_t> seen;
  std::mt19937 random{1};
};

TEST_F(OctreeTest, EqualsBruteForceUnderRandomEdits) {
  for (int round = 0; round < 120 && !HasFailure(); ++round) {
    // The tree fills and drains in turns, so that nodes split and merge.
    const float eraseShare = round / 20 % 2 == 0 ? 0.05F : 0.9F;
    const auto editMany = [&] {
      for (int edit = 0; edit < 300; ++edit) editAtRandom(random() % 1500, eraseShare);
    };
    if (round % 2 == 0) {
      editMany();
    } else {
      tree.batch(editMany);
    }
    if (round % 3 == 0) tree.tidy();
    expectSoundCopy();
    expectSameAsBruteForce(box(100));
    expectSameAsBruteForce(Ball{point(100), uniform(0, 60)});
    expectSameAsBruteForce(Segment{point(100), glm::normalize(point(1)), uniform(0, 300)});
    Frustum frustum{};
    for (glm::vec4& plane : frustum.planes) plane = {glm::normalize(point(1)), uniform(10, 90)};
    expectSameAsBruteForce(frustum);
  }
}

TEST_F(OctreeTest, StaysWithinItsDepthWithItemsInOnePlaceAndOthersFarOut) {
  for (std::uint32_t item = 0; item < 300; ++item) set(item, {glm::vec3(1), glm::vec3(1)});
  for (std::uint32_t power = 0; power < 59; ++power) {
    set(300 + power, {glm::vec3(std::exp2(power)), glm::vec3(std::exp2(power))});
    expectSoundCopy();
  }
  while (!boxes.empty()) erase(boxes.begin()->first);
  EXPECT_EQ(layout.root, kNone);
}

TEST_F(OctreeTest, ASmallQueryOrMoveTouchesLittleOfALargeTree) {
  fillFloor(150);
  EXPECT_LT(boxesTestedAround({70, 0, 70}), 400);
  changes = {};
  set(0, {{70, 0, 70}, {71, 1, 71}});
  EXPECT_LT(changes.nodes.indices().size() + changes.cells.indices().size(), 30U);
}

TEST_F(OctreeTest, RecoversOnceAnItemFarOutHasGone) {
  fillFloor(100);
  set(20000, {glm::vec3(1e17F), glm::vec3(1e17F)});
  erase(20000);
  tree.tidy();
  expectSoundCopy();
  EXPECT_LT(boxesTestedAround({50, 0, 50}), 400);
}

TEST_F(OctreeTest, ReusesItsPools) {
  fillFloor(40);
  const std::size_t nodes = layout.nodes.size(), cells = layout.cells.size();
  while (!boxes.empty()) erase(boxes.begin()->first);
  fillFloor(40);
  EXPECT_EQ(layout.nodes.size(), nodes);
  EXPECT_EQ(layout.cells.size(), cells);
}

}  // namespace
}  // namespace sconce
