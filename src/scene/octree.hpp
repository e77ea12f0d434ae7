#pragma once

#include "scene/change_log.hpp"
#include "scene/octree_layout.hpp"

namespace sconce {

/// The farthest from the origin that an item may reach. Squares of distances then still fit a float.
inline constexpr float kWorldLimit = 1e18F;

/// False for an empty box too, and for one that is not finite.
bool withinWorld(const Aabb& box);

/// A loose octree that edits an OctreeLayout in place.
///
/// An item goes down by its centre for as long as it is at most twice as wide as the child's cube. The cubes only place
/// items. Traversal tests each node's bounds, which fit its items exactly, so looseness costs nothing where no item
/// overhangs, and a flat level has flat nodes.
class Octree {
 public:
  Octree(OctreeLayout& layout, OctreeChanges& changes) : layout_(layout), changes_(changes) {}

  /// Adds an item or moves it. The box must be withinWorld.
  void set(std::uint32_t item, const Aabb& box);
  /// Does nothing for an item that is not there.
  void erase(std::uint32_t item);

  /// Runs `edits`, and shrinks each cell's bounds once at the end, however many of its items they moved.
  template <class Edits>
  void batch(const Edits& edits) {
    batching_ = true;
    try {
      edits();
    } catch (...) {
      batching_ = false;
      throw;
    }
    batching_ = false;
    shrinkSlackCells();
  }

  /// If most items are new since the last call, as after a load, groups each node's items into compact cells.
  void tidy();

  [[nodiscard]] Aabb bounds() const { return layout_.root == kNone ? Aabb{} : layout_.nodes[layout_.root].bounds; }

  /// Calls `visit(item)` for each item whose box passes `touches`, until it returns true; returns whether it did.
  /// `touches` must pass every box that holds one that it passes.
  template <class Touches, class Visit>
  bool any(const Touches& touches, const Visit& visit) const {
    return layout_.root != kNone && anyBelow(layout_.root, touches, visit);
  }

  template <class Touches, class Visit>
  void forEach(const Touches& touches, const Visit& visit) const {
    any(touches, [&](std::uint32_t item) {
      visit(item);
      return false;
    });
  }

 private:
  struct Cube {
    glm::dvec3 center{0};
    double halfSize = 0;
    std::uint32_t parent = kNone;
    bool split = false;  ///< Items that are small enough go to its children.

    [[nodiscard]] bool holds(const Aabb& box, double slack) const;
    [[nodiscard]] bool passesDown(const Aabb& box) const;
    [[nodiscard]] int octantOf(const glm::dvec3& point) const;
  };
  struct Item {
    Aabb box;
    std::uint32_t node = kNone, cell = kNone;
  };

  template <class Touches, class Visit>
  bool anyBelow(std::uint32_t index, const Touches& touches, const Visit& visit) const {
    const OctreeNode& node = layout_.nodes[index];
    if (!touches(node.bounds)) return false;
    for (std::uint32_t next = node.firstCell; next != kNone; next = layout_.cells[next].next) {
      const OctreeCell& cell = layout_.cells[next];
      if (!touches(cell.bounds)) continue;
      for (std::uint32_t i = 0; i < cell.count; ++i) {
        if (touches(items_[cell.items[i]].box) && visit(cell.items[i])) return true;
      }
    }
    for (const std::uint32_t child : node.children) {
      if (child != kNone && anyBelow(child, touches, visit)) return true;
    }
    return false;
  }

  OctreeNode& editNode(std::uint32_t node);
  OctreeCell& editCell(std::uint32_t cell);
  std::uint32_t addNode(const Cube& cube);
  void freeNode(std::uint32_t node);
  void freeFirstCell(std::uint32_t node);

  void moveWithinNode(Item& entry, const Aabb& box);
  void shrinkSlackCells();
  void growToHold(const Aabb& box);
  void rebuild();
  void insert(std::uint32_t node, std::uint32_t item);
  void sink(std::uint32_t node, std::uint32_t item);
  void store(std::uint32_t node, std::uint32_t item);
  void unstore(std::uint32_t item);
  void takeItems(std::uint32_t node, std::vector<std::uint32_t>& items);
  void refitCell(std::uint32_t cell);
  void refitUpward(std::uint32_t node, const Aabb& before, const Aabb& after);
  void sortIntoCells(std::span<std::uint32_t> items) const;

  OctreeLayout& layout_;
  OctreeChanges& changes_;
  std::vector<Cube> cubes_;  ///< By node.
  std::vector<Item> items_;
  std::vector<std::uint32_t> freeNodes_, freeCells_;
  std::vector<std::uint32_t> loose_;  ///< A stack of items that are between two nodes.
  double smallestHalfSize_ = 0;       ///< Of any cube since the tree was last empty.
  double crampedHalfSize_ = 0;        ///< The root's, when a crowded node was last too deep to split.
  std::size_t addedSinceTidy_ = 0;
  bool batching_ = false;
  ChangedSet slackCells_;  ///< Their bounds may be too large. Emptied before any item changes its cell.
};

}  // namespace sconce
