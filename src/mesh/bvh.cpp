#include "mesh/bvh.hpp"

#include <algorithm>

#include "mesh/box_splitter.hpp"

namespace sconce {
namespace {

static_assert(sizeof(BvhNode) == 80 && kBvhNodeWords == 5);

/// A binary tree, and the cheapest way to collapse it into a wide one (section 3.1 of Ylitie et al.).
class BinaryTree {
 public:
  struct Node {
    Aabb box;
    std::uint32_t item = kNone;
    std::uint32_t second = 0;  // The first child follows its parent.
    /// Given i + 1 slots, how many its first child gets; 0 if the node takes one slot whole.
    std::array<std::uint8_t, 8> firstSlots{};
  };

  explicit BinaryTree(std::span<const Aabb> boxes) {
    std::vector<BoxItem> items = numberedItems(boxes);
    nodes_.reserve(2 * items.size());
    if (!items.empty()) add(items, 0);
  }

  const Node& operator[](std::uint32_t index) const { return nodes_[index]; }

  /// Appends the descendants that replace a node when it is given that many slots of a wide one.
  void spread(std::uint32_t index, int slots, std::vector<std::uint32_t>& children) const {
    if (nodes_.empty()) return;
    const int first = nodes_[index].firstSlots[slots - 1];
    if (first == 0) return children.push_back(index);
    spread(index + 1, first, children);
    spread(nodes_[index].second, slots - first, children);
  }

 private:
  using Costs = std::array<double, 8>;  // The summed area of its wide nodes, given i + 1 slots.

  Costs add(std::span<BoxItem> items, int depth) {
    const std::size_t index = nodes_.size();
    nodes_.push_back({items.front().box, items.size() == 1 ? items.front().index : kNone});
    if (items.size() == 1) return {};
    const std::size_t count = splitBoxes(items, depth);
    const Costs first = add(items.first(count), depth + 1);
    nodes_[index].second = static_cast<std::uint32_t>(nodes_.size());
    const Costs second = add(items.subspan(count), depth + 1);

    Node& node = nodes_[index];
    node.box = nodes_[index + 1].box;
    node.box.add(nodes_[node.second].box);
    Costs costs;
    costs.fill(std::numeric_limits<double>::infinity());
    for (int slots = 2; slots <= 8; ++slots) {
      for (int given = 1; given < slots; ++given) {
        const double cost = first[given - 1] + second[slots - given - 1];
        if (cost >= costs[slots - 1]) continue;
        costs[slots - 1] = cost;
        node.firstSlots[slots - 1] = static_cast<std::uint8_t>(given);
      }
    }
    // Nodes of no area would otherwise be free, and could degenerate into a list.
    costs[0] = costs[7] + std::max(areaOf(node.box), 1e-30);
    for (int slots = 2; slots < 8; ++slots) {
      if (costs[slots - 1] <= costs[0]) continue;
      costs[slots - 1] = costs[0];
      node.firstSlots[slots - 1] = 0;
    }
    return costs;
  }

  std::vector<Node> nodes_;
};

/// Gives each child the free slot that lies most in its direction, those farthest from the middle first.
std::array<std::uint32_t, 8> assignSlots(const BinaryTree& binary, std::uint32_t parent,
                                         std::vector<std::uint32_t>& children) {
  std::array<std::uint32_t, 8> slots;
  slots.fill(kNone);
  const auto offsetOf = [&](std::uint32_t child) { return binary[child].box.center() - binary[parent].box.center(); };
  std::ranges::sort(children, {}, [&](std::uint32_t child) {
    return std::pair(-glm::dot(glm::abs(offsetOf(child)), glm::vec3(1)), child);
  });
  for (const std::uint32_t child : children) {
    const glm::vec3 offset = offsetOf(child);
    int best = -1;
    float most = 0;
    for (int slot = 0; slot < 8; ++slot) {
      const float along = glm::dot(offset, glm::vec3(slot & 1, (slot >> 1) & 1, slot >> 2));
      if (slots[slot] != kNone || (best >= 0 && along <= most)) continue;
      best = slot;
      most = along;
    }
    slots[best] = child;
  }
  return slots;
}

/// The twin of `quantise` in render/tracing/refit.comp. Returns the node's bounds.
Aabb quantise(BvhNode& node, const std::array<Aabb, 8>& boxes) {
  constexpr float kSlack = 0.02F;  // In quantisation steps. It covers the rounding of a traversal.
  Aabb all;
  for (const Aabb& box : boxes) all.add(box);
  if (all.empty()) return all;
  node.step = glm::max((all.max - all.min) / 253.F, 1e-20F);
  node.origin = all.min - 0.5F * node.step;
  const glm::vec3 perStep = 1.F / node.step;
  for (int slot = 0; slot < 8; ++slot) {
    if (boxes[slot].empty()) continue;
    const glm::ivec3 low(glm::clamp((boxes[slot].min - node.origin) * perStep - kSlack, 0.F, 255.F));
    const glm::ivec3 high(glm::clamp((boxes[slot].max - node.origin) * perStep + (1 + kSlack), 0.F, 255.F));
    for (int axis = 0; axis < 3; ++axis) {
      node.sides[axis][0][slot] = static_cast<std::uint8_t>(low[axis]);
      node.sides[axis][1][slot] = static_cast<std::uint8_t>(high[axis]);
    }
  }
  return all;
}

void store(Bvh& tree, std::uint32_t address, const BvhNode& node) {
  std::ranges::copy(std::bit_cast<std::array<glm::uvec4, kBvhNodeWords>>(node), &tree.words[address]);
}

void appendGroups(std::span<BoxItem> items, std::size_t maxItems, int depth,
                  std::vector<std::vector<std::uint32_t>>& groups) {
  if (items.size() > maxItems) {
    const std::size_t count = splitBoxes(items, depth);
    appendGroups(items.first(count), maxItems, depth + 1, groups);
    return appendGroups(items.subspan(count), maxItems, depth + 1, groups);
  }
  std::ranges::transform(items, std::back_inserter(groups.emplace_back()), &BoxItem::index);
}

}  // namespace

double areaOf(const Aabb& box) {
  const glm::dvec3 size(box.halfSize());
  return size.x * size.y + size.y * size.z + size.z * size.x;
}

Aabb BvhNode::boxOf(int slot) const {
  const auto corner = [&](int side) {
    return origin + step * glm::vec3(sides[0][side][slot], sides[1][side][slot], sides[2][side][slot]);
  };
  return {corner(0), corner(1)};
}

void Bvh::relocate(std::uint32_t address, std::vector<glm::uvec4>& result) const {
  const std::size_t root = result.size();
  result.insert(result.end(), words.begin(), words.end());
  for (const std::uint32_t node : nodes) result[root + node].w += address;
}

void Bvh::graftLeaves() {
  for (const std::uint32_t address : nodes) {
    BvhNode node = nodeAt(address);
    node.innerSlots = node.usedSlots;
    store(*this, address, node);
  }
}

Bvh buildBvh(std::span<const Aabb> boxes, std::uint32_t leafWords, const LeafWriter& writeLeaf) {
  const BinaryTree binary(boxes);
  Bvh tree{std::vector<glm::uvec4>(kBvhNodeWords), {0}, {1}, leafWords};
  tree.words.reserve(boxes.size() * (leafWords + 1) + kBvhNodeWords);
  std::vector<std::uint32_t> sources{0}, children;  // The binary node of each wide one.
  for (std::uint32_t next = 0; next < sources.size(); ++next) {
    if (next == tree.levelEnds.back()) tree.levelEnds.push_back(static_cast<std::uint32_t>(sources.size()));
    children.clear();
    binary.spread(sources[next], 8, children);
    const std::array<std::uint32_t, 8> slots = assignSlots(binary, sources[next], children);

    BvhNode node{.firstChild = static_cast<std::uint32_t>(tree.words.size())};
    std::array<Aabb, 8> childBoxes;
    for (int slot = 0; slot < 8; ++slot) {
      if (slots[slot] == kNone) continue;
      const BinaryTree::Node& child = binary[slots[slot]];
      const auto address = static_cast<std::uint32_t>(tree.words.size());
      childBoxes[slot] = child.box;
      node.usedSlots |= 1U << slot;
      tree.words.resize(address + (child.item == kNone ? kBvhNodeWords : leafWords));
      if (child.item == kNone) {
        node.innerSlots |= 1U << slot;
        sources.push_back(slots[slot]);
        tree.nodes.push_back(address);
      } else {
        writeLeaf(child.item, address, std::span(tree.words).subspan(address));
      }
    }
    quantise(node, childBoxes);
    store(tree, tree.nodes[next], node);
  }
  return tree;
}

Refit refitBvh(Bvh& tree, const std::function<Aabb(const glm::uvec4& leaf)>& boxOfLeaf) {
  std::vector<Aabb> bounds(tree.nodes.size());
  double cost = 0;
  // Inner children are in `nodes` in the order of their parents and slots.
  std::size_t child = bounds.size();
  for (std::size_t index = bounds.size(); index-- > 0;) {
    BvhNode node = tree.nodeAt(tree.nodes[index]);
    std::array<Aabb, 8> boxes;
    for (int slot = 8; slot-- > 0;) {
      if (!node.isUsed(slot)) continue;
      boxes[slot] = node.isInner(slot) ? bounds[--child] : boxOfLeaf(tree.words[tree.addressOf(node, slot)]);
    }
    bounds[index] = quantise(node, boxes);
    cost += areaOf(bounds[index]);
    store(tree, tree.nodes[index], node);
  }
  return {bounds.front(), cost};
}

std::vector<std::vector<std::uint32_t>> groupBoxes(std::span<const Aabb> boxes, std::size_t maxItems) {
  std::vector<BoxItem> items = numberedItems(boxes);
  std::vector<std::vector<std::uint32_t>> groups;
  if (!items.empty()) appendGroups(items, maxItems, 0, groups);
  return groups;
}

}  // namespace sconce
