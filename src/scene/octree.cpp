#include "scene/octree.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <glm/vector_relational.hpp>

#include "scene/pool.hpp"

namespace sconce {
namespace {

constexpr std::uint32_t kSplitItems = 2 * kCellItems;
/// Well below kSplitItems, so that one item coming and going does not split and merge a node.
constexpr std::uint32_t kMergeItems = 3 * kCellItems / 4;
/// An item stays in its node until its centre is this many half sizes from the cube's.
constexpr double kMoveSlack = 1.25;
/// The most that the root may be wider than a leaf.
constexpr double kDepthRatio = 1U << (kMaxOctreeDepth - 1);
/// Nodes stop splitting a little short of that, so that the root can still grow without a rebuild.
constexpr double kSplitRatio = kDepthRatio / 8;
/// An item far out can leave too few levels for the rest. They are sorted anew once the root has shrunk this much.
constexpr double kShrinkToRebuild = 16;

double largestOf(const glm::dvec3& v) { return std::max(std::max(v.x, v.y), v.z); }
glm::dvec3 octantSigns(int octant) { return {octant & 1 ? 1 : -1, octant & 2 ? 1 : -1, octant & 4 ? 1 : -1}; }

/// Whether a box that lay on a face of `bounds` has drawn back from it.
bool leavesFace(const Aabb& bounds, const Aabb& before, const Aabb& after) {
  for (int axis = 0; axis < 3; ++axis) {
    if (before.min[axis] <= bounds.min[axis] && after.min[axis] > before.min[axis]) return true;
    if (before.max[axis] >= bounds.max[axis] && after.max[axis] < before.max[axis]) return true;
  }
  return false;
}

}  // namespace

bool withinWorld(const Aabb& box) {
  return glm::all(glm::greaterThanEqual(box.min, glm::vec3(-kWorldLimit))) &&
         glm::all(glm::lessThanEqual(box.min, box.max)) &&
         glm::all(glm::lessThanEqual(box.max, glm::vec3(kWorldLimit)));
}

bool Octree::Cube::holds(const Aabb& box, double slack) const {
  return largestOf(glm::abs(glm::dvec3(box.center()) - center)) <= halfSize * slack &&
         largestOf(box.halfSize()) <= 2 * halfSize * slack;
}

bool Octree::Cube::passesDown(const Aabb& box) const { return split && largestOf(box.halfSize()) <= halfSize; }

int Octree::Cube::octantOf(const glm::dvec3& point) const {
  return (point.x >= center.x ? 1 : 0) | (point.y >= center.y ? 2 : 0) | (point.z >= center.z ? 4 : 0);
}

OctreeNode& Octree::editNode(std::uint32_t node) {
  changes_.nodes.add(node);
  return recordAt(layout_.nodes, node);
}

OctreeCell& Octree::editCell(std::uint32_t cell) {
  changes_.cells.add(cell);
  return recordAt(layout_.cells, cell);
}

std::uint32_t Octree::addNode(const Cube& cube) {
  if (freeNodes_.empty()) freeNodes_.push_back(static_cast<std::uint32_t>(layout_.nodes.size()));
  const std::uint32_t node = freeNodes_.back();
  freeNodes_.pop_back();
  editNode(node);
  smallestHalfSize_ = layout_.root == kNone ? cube.halfSize : std::min(smallestHalfSize_, cube.halfSize);
  recordAt(cubes_, node) = cube;
  return node;
}

void Octree::freeNode(std::uint32_t node) {
  if (const std::uint32_t parent = cubes_[node].parent; parent != kNone) {
    std::ranges::replace(editNode(parent).children, node, kNone);
  }
  if (layout_.root == node) layout_.root = kNone;
  editNode(node) = {};
  freeNodes_.push_back(node);
}

void Octree::freeFirstCell(std::uint32_t node) {
  const std::uint32_t cell = layout_.nodes[node].firstCell;
  editNode(node).firstCell = layout_.cells[cell].next;
  editCell(cell) = {};
  freeCells_.push_back(cell);
}

void Octree::set(std::uint32_t item, const Aabb& box) {
  Item& entry = recordAt(items_, item);
  if (entry.node == kNone) {
    ++addedSinceTidy_;
  } else if (entry.box == box) {
    return;
  } else if (const Cube& cube = cubes_[entry.node]; cube.holds(box, kMoveSlack) && !cube.passesDown(box)) {
    return moveWithinNode(entry, box);
  } else {
    erase(item);
  }
  shrinkSlackCells();
  entry.box = box;
  growToHold(box);
  insert(layout_.root, item);
}

void Octree::moveWithinNode(Item& entry, const Aabb& box) {
  const Aabb before = std::exchange(entry.box, box), cellBefore = layout_.cells[entry.cell].bounds;
  Aabb grown = cellBefore;
  grown.add(box);
  if (grown != cellBefore) {
    editCell(entry.cell).bounds = grown;
    refitUpward(entry.node, {}, box);
  }
  if (!slackCells_.contains(entry.cell) && leavesFace(grown, before, box)) slackCells_.add(entry.cell);
  if (!batching_) shrinkSlackCells();
}

void Octree::shrinkSlackCells() {
  for (const std::uint32_t cell : slackCells_.indices()) {
    const OctreeCell& record = layout_.cells[cell];
    const Aabb before = record.bounds;
    refitCell(cell);
    refitUpward(items_[record.items.front()].node, before, record.bounds);
  }
  slackCells_.clear();
}

void Octree::growToHold(const Aabb& box) {
  if (layout_.root == kNone) {
    layout_.root = addNode({box.center(), std::exp2(std::ceil(std::log2(std::max(largestOf(box.halfSize()), 1.0))))});
  }
  while (!cubes_[layout_.root].holds(box, 1)) {
    const std::uint32_t old = layout_.root;
    const Cube small = cubes_[old];
    const Cube large{small.center + octantSigns(small.octantOf(box.center())) * small.halfSize, 2 * small.halfSize,
                     kNone, small.split};
    if (!small.split) {
      cubes_[old] = large;
      smallestHalfSize_ = large.halfSize;
    } else if (large.halfSize <= smallestHalfSize_ * kDepthRatio) {
      layout_.root = cubes_[old].parent = addNode(large);
      OctreeNode& root = layout_.nodes[layout_.root];
      root.bounds = layout_.nodes[old].bounds;
      root.itemCount = layout_.nodes[old].itemCount;
      root.children[large.octantOf(small.center)] = old;
    } else {
      // Too deep: the root becomes one leaf, which grows freely and splits again on the next insertion.
      std::vector<std::uint32_t> all;
      takeItems(old, all);
      for (const std::uint32_t item : all) store(old, item);
    }
  }
}

/// Adds an item at or below a node, whose ancestors already count it.
void Octree::insert(std::uint32_t node, std::uint32_t item) {
  OctreeNode& record = editNode(node);
  record.bounds.add(items_[item].box);
  const bool crowded = ++record.itemCount > kSplitItems;
  sink(node, item);
  if (cubes_[node].split || !crowded) return;
  if (cubes_[node].halfSize * kSplitRatio <= cubes_[layout_.root].halfSize) {
    crampedHalfSize_ = cubes_[layout_.root].halfSize;
    return;
  }
  const std::size_t first = loose_.size();
  takeItems(node, loose_);
  cubes_[node].split = true;
  for (std::size_t i = first, last = loose_.size(); i < last; ++i) sink(node, loose_[i]);
  loose_.resize(first);
}

/// Finds the place of an item that the node already counts.
void Octree::sink(std::uint32_t node, std::uint32_t item) {
  const Cube cube = cubes_[node];
  if (!cube.passesDown(items_[item].box)) return store(node, item);
  const int octant = cube.octantOf(items_[item].box.center());
  if (layout_.nodes[node].children[octant] == kNone) {
    const std::uint32_t child =
        addNode({cube.center + octantSigns(octant) * (cube.halfSize / 2), cube.halfSize / 2, node});
    editNode(node).children[octant] = child;
  }
  insert(layout_.nodes[node].children[octant], item);
}

/// Only a node's first cell is ever partly filled.
void Octree::store(std::uint32_t node, std::uint32_t item) {
  std::uint32_t cell = layout_.nodes[node].firstCell;
  if (cell == kNone || layout_.cells[cell].count == kCellItems) {
    if (freeCells_.empty()) freeCells_.push_back(static_cast<std::uint32_t>(layout_.cells.size()));
    editCell(freeCells_.back()).next = cell;
    editNode(node).firstCell = cell = freeCells_.back();
    freeCells_.pop_back();
  }
  OctreeCell& record = editCell(cell);
  record.items[record.count++] = item;
  record.bounds.add(items_[item].box);
  items_[item].node = node;
  items_[item].cell = cell;
}

void Octree::unstore(std::uint32_t item) {
  const std::uint32_t node = items_[item].node, cell = items_[item].cell, first = layout_.nodes[node].firstCell;
  OctreeCell& donor = editCell(first);
  const std::uint32_t filler = donor.items[donor.count - 1];
  *std::ranges::find(editCell(cell).items, item) = filler;
  items_[filler].cell = cell;
  items_[item].node = kNone;
  --donor.count;
  refitCell(first);
  if (cell != first) refitCell(cell);
  if (donor.count == 0) freeFirstCell(node);
}

/// Leaves the node a leaf with no cells, but with its bounds and count.
void Octree::takeItems(std::uint32_t node, std::vector<std::uint32_t>& items) {
  while (layout_.nodes[node].firstCell != kNone) {
    const OctreeCell& cell = layout_.cells[layout_.nodes[node].firstCell];
    items.insert(items.end(), cell.items.begin(), cell.items.begin() + cell.count);
    freeFirstCell(node);
  }
  for (const std::uint32_t child : layout_.nodes[node].children) {
    if (child == kNone) continue;
    takeItems(child, items);
    freeNode(child);
  }
  cubes_[node].split = false;
}

void Octree::erase(std::uint32_t item) {
  if (item >= items_.size() || items_[item].node == kNone) return;
  shrinkSlackCells();
  const std::uint32_t home = items_[item].node;
  unstore(item);
  refitUpward(home, items_[item].box, {});

  std::uint32_t sparse = kNone;
  for (std::uint32_t node = home; node != kNone; node = cubes_[node].parent) {
    const std::uint32_t count = --editNode(node).itemCount;
    if (count == 0) {
      freeNode(node);
    } else if (count <= kMergeItems && cubes_[node].split) {
      sparse = node;
    }
  }
  if (sparse != kNone) {
    takeItems(sparse, loose_);
    for (const std::uint32_t other : loose_) store(sparse, other);
    loose_.clear();
  }
  while (layout_.root != kNone && layout_.nodes[layout_.root].firstCell == kNone &&
         std::ranges::count(layout_.nodes[layout_.root].children, kNone) == 7) {
    const std::uint32_t onlyChild = std::ranges::min(layout_.nodes[layout_.root].children);
    freeNode(layout_.root);
    layout_.root = onlyChild;
    cubes_[onlyChild].parent = kNone;
  }
}

void Octree::refitCell(std::uint32_t cell) {
  const OctreeCell& record = layout_.cells[cell];
  Aabb bounds;
  for (std::uint32_t i = 0; i < record.count; ++i) bounds.add(items_[record.items[i]].box);
  if (bounds != record.bounds) editCell(cell).bounds = bounds;
}

/// Follows a change of one item's or cell's box, and stops at the first node that it does not affect.
void Octree::refitUpward(std::uint32_t node, const Aabb& before, const Aabb& after) {
  for (; node != kNone; node = cubes_[node].parent) {
    const OctreeNode& record = layout_.nodes[node];
    Aabb bounds = record.bounds;
    bounds.add(after);
    if (leavesFace(bounds, before, after)) {
      bounds = {};
      for (std::uint32_t cell = record.firstCell; cell != kNone; cell = layout_.cells[cell].next)
        bounds.add(layout_.cells[cell].bounds);
      for (const std::uint32_t child : record.children) {
        if (child != kNone) bounds.add(layout_.nodes[child].bounds);
      }
    }
    if (bounds == record.bounds) return;
    editNode(node).bounds = bounds;
  }
}

/// Orders items so that each run of kCellItems lies together.
void Octree::sortIntoCells(std::span<std::uint32_t> items) const {
  if (items.size() <= kCellItems) return;
  Aabb centers;
  for (const std::uint32_t item : items) centers.add(items_[item].box.center());
  const int axis = centers.longestAxis();
  const std::size_t half = (items.size() + kCellItems - 1) / kCellItems / 2 * kCellItems;
  std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(half), {},
                           [&](std::uint32_t item) { return items_[item].box.center()[axis]; });
  sortIntoCells(items.first(half));
  sortIntoCells(items.subspan(half));
}

void Octree::rebuild() {
  shrinkSlackCells();
  std::vector<std::uint32_t> all;
  takeItems(layout_.root, all);
  freeNode(layout_.root);
  crampedHalfSize_ = 0;
  for (const std::uint32_t item : all) {
    items_[item].node = kNone;
    set(item, items_[item].box);
  }
}

void Octree::tidy() {
  if (layout_.root != kNone && cubes_[layout_.root].halfSize * kShrinkToRebuild <= crampedHalfSize_) rebuild();
  const std::size_t added = std::exchange(addedSinceTidy_, 0);
  if (layout_.root == kNone || added <= layout_.nodes[layout_.root].itemCount / 2) return;
  shrinkSlackCells();
  for (std::uint32_t node = 0; node < layout_.nodes.size(); ++node) {
    const std::uint32_t& first = layout_.nodes[node].firstCell;
    if (first == kNone || layout_.cells[first].next == kNone) continue;
    for (; first != kNone; freeFirstCell(node)) {
      const OctreeCell& cell = layout_.cells[first];
      loose_.insert(loose_.end(), cell.items.begin(), cell.items.begin() + cell.count);
    }
    sortIntoCells(loose_);
    for (const std::uint32_t item : loose_) store(node, item);
    loose_.clear();
  }
}

}  // namespace sconce
