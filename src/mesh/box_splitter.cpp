#include "mesh/box_splitter.hpp"

#include <algorithm>

namespace sconce {
namespace {

constexpr int kMaxBins = 16;
constexpr int kMaxSahDepth = 40;
/// The split of more items than this is chosen from a sample.
constexpr std::size_t kMaxSampledItems = 512;

glm::vec4 keyOf(const Aabb& box) { return {box.min + box.max, glm::dot(box.max - box.min, glm::vec3(1))}; }

struct Bin {
  Aabb box;
  std::uint32_t count = 0;

  void add(const Bin& other) {
    box.add(other.box);
    count += other.count;
  }
  [[nodiscard]] double cost() const {
    const glm::dvec3 size(box.max - box.min);
    return (size.x * size.y + size.y * size.z + size.z * size.x) * count;
  }
};

struct Binning {
  glm::vec4 low, scale;
  int count;

  [[nodiscard]] glm::ivec4 binsOf(const Aabb& box) const {
    return glm::clamp((keyOf(box) - low) * scale, 0.F, static_cast<float>(count - 1));
  }
};

struct Split {
  int axis = -1, bin = 0;  // The second part starts at that bin.
};

Split cheapestSplit(std::span<const BoxItem> items, std::size_t stride, const Binning& binning) {
  std::array<std::array<Bin, 4>, kMaxBins> bins;
  for (std::size_t i = 0; i < items.size(); i += stride) {
    const glm::ivec4 places = binning.binsOf(items[i].box);
    for (int axis = 0; axis < 4; ++axis) bins[places[axis]][axis].add({items[i].box, 1});
  }
  Split best;
  double bestCost = std::numeric_limits<double>::infinity();
  for (int axis = 0; axis < 4; ++axis) {
    if (binning.scale[axis] == 0) continue;
    std::array<double, kMaxBins> tailCosts{};
    Bin head, tail;
    for (int bin = binning.count - 1; bin > 0; --bin) {
      tail.add(bins[bin][axis]);
      tailCosts[bin] = tail.count > 0 ? tail.cost() : std::numeric_limits<double>::infinity();
    }
    for (int bin = 1; bin < binning.count; ++bin) {
      head.add(bins[bin - 1][axis]);
      const double cost = head.cost() + tailCosts[bin];
      if (head.count == 0 || cost >= bestCost) continue;
      bestCost = cost;
      best = {axis, bin};
    }
  }
  // With no area all splits cost the same, and taking the first would degenerate into a list.
  return bestCost > 0 ? best : Split{};
}

std::size_t splitBoxesAtMedian(std::span<BoxItem> items) {
  const int axis = boundsOf(items).longestAxis();
  const std::size_t half = items.size() / 2;
  std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(half), {},
                           [&](const BoxItem& item) { return std::pair(keyOf(item.box)[axis], item.index); });
  return half;
}

}  // namespace

std::vector<BoxItem> numberedItems(std::span<const Aabb> boxes) {
  std::vector<BoxItem> items(boxes.size());
  for (std::uint32_t i = 0; i < items.size(); ++i) items[i] = {boxes[i], i};
  return items;
}

Aabb boundsOf(std::span<const BoxItem> items) {
  Aabb bounds;
  for (const BoxItem& item : items) bounds.add(item.box);
  return bounds;
}

std::size_t splitBoxes(std::span<BoxItem> items, int depth) {
  if (items.size() == 2) return 1;
  if (depth > kMaxSahDepth) return splitBoxesAtMedian(items);

  // An odd stride is less likely to alias with repeated modular pieces.
  const std::size_t stride = (items.size() / kMaxSampledItems) | 1;
  glm::vec4 low = keyOf(items.front().box), high = low;
  for (std::size_t i = 0; i < items.size(); i += stride) {
    low = glm::min(low, keyOf(items[i].box));
    high = glm::max(high, keyOf(items[i].box));
  }
  Binning binning{low, glm::vec4(0), static_cast<int>(std::min<std::size_t>(items.size(), kMaxBins))};
  for (int axis = 0; axis < 4; ++axis) {
    if (high[axis] - low[axis] > 1e-30F) binning.scale[axis] = static_cast<float>(binning.count) / (high - low)[axis];
  }
  const Split split = cheapestSplit(items, stride, binning);
  if (split.axis < 0) return splitBoxesAtMedian(items);
  const auto second = std::partition(items.begin(), items.end(), [&](const BoxItem& item) {
    return binning.binsOf(item.box)[split.axis] < split.bin;
  });
  return static_cast<std::size_t>(second - items.begin());
}

}  // namespace sconce
