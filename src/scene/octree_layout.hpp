#pragma once

#include <vector>

#include "core/geometry.hpp"

namespace sconce {

inline constexpr std::uint32_t kCellItems = 32;
inline constexpr std::uint32_t kMaxOctreeDepth = 24;

/// A block of the items that one node holds itself.
struct OctreeCell {
  Aabb bounds;  ///< Encloses its items.
  std::uint32_t count = 0;
  std::uint32_t next = kNone;  ///< The node's next cell.
  std::array<std::uint32_t, kCellItems> items{};
};

struct OctreeNode {
  Aabb bounds;  ///< Encloses every item in and below the node, as tightly as is cheap.
  std::uint32_t firstCell = kNone;
  std::uint32_t itemCount = 0;  ///< In and below the node.
  std::array<std::uint32_t, 8> children{kNone, kNone, kNone, kNone, kNone, kNone, kNone, kNone};
};

/// An octree as two flat pools, which the GPU mirrors and walks. No path is longer than kMaxOctreeDepth nodes.
struct OctreeLayout {
  std::vector<OctreeNode> nodes;
  std::vector<OctreeCell> cells;
  std::uint32_t root = kNone;  ///< kNone while the tree is empty.
};

}  // namespace sconce
