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

/// Partitions two or more items by the binned surface area heuristic (Wald, "On Fast Construction of SAH-based Bounding
/// Volume Hierarchies"), and returns the length of the first part. Size counts as a fourth axis, which separates large
/// boxes from the small ones that they overlap. Past a `depth` of 40 it splits at the median, which bounds the depth of
/// any tree.
std::size_t splitBoxes(std::span<BoxItem> items, int depth);

}  // namespace sconce
