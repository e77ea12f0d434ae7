#pragma once

#include <span>
#include <vector>

#include "core/geometry.hpp"

namespace sconce {

struct BoxItem {
  Aabb box;
  std::uint32_t index = 0;
};

std::vector<BoxItem> numberedItems(std::span<const Aabb> boxes);
Aabb boundsOf(std::span<const BoxItem> items);

/// Reorders two or more items into two parts by the binned surface area heuristic (Wald, "On Fast Construction of
/// SAH-based Bounding Volume Hierarchies"), and returns the length of the first. Size counts as a fourth axis, which
/// parts a wall from its bricks. Past a `depth` of 40 it halves them, which bounds the depth of any tree.
std::size_t splitBoxes(std::span<BoxItem> items, int depth);

}  // namespace sconce
