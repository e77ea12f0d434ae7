#pragma once

#include <bit>
#include <cstring>
#include <functional>
#include <span>
#include <vector>

#include "core/geometry.hpp"

namespace sconce {

/// Up to eight children, whose boxes are quantised to a byte a side (Ylitie, Karras and Laine, "Efficient Incoherent
/// Ray Traversal on GPUs Through Compressed Wide BVHs"). A slot's three bits say on which side of the node's middle
/// its child lies, so a ray's signs give the order in which to visit them.
struct BvhNode {
  glm::vec3 origin{0};
  std::uint32_t firstChild = 0;  ///< An address. The children follow each other in the order of their slots.
  glm::vec3 step{0};
  std::uint8_t unusedLow = 0, innerSlots = 0, usedSlots = 0, unusedHigh = 0;
  /// In steps from the origin: for each axis, the low sides of the eight slots and then the high ones.
  std::array<std::array<std::array<std::uint8_t, 8>, 2>, 3> sides{};

  [[nodiscard]] Aabb boxOf(int slot) const;
  [[nodiscard]] bool isUsed(int slot) const { return ((usedSlots >> slot) & 1) != 0; }
  [[nodiscard]] bool isInner(int slot) const { return ((innerSlots >> slot) & 1) != 0; }
};

inline constexpr std::uint32_t kBvhNodeWords = sizeof(BvhNode) / sizeof(glm::uvec4);

/// A bounding volume hierarchy as the GPU reads it. Addresses count words of 16 bytes from the root, and each leaf is
/// one item.
struct Bvh {
  std::vector<glm::uvec4> words;
  std::vector<std::uint32_t> nodes;      ///< Their addresses, level by level.
  std::vector<std::uint32_t> levelEnds;  ///< Among `nodes`.
  std::uint32_t leafWords = 1;

  [[nodiscard]] BvhNode nodeAt(std::uint32_t address) const {
    std::array<glm::uvec4, kBvhNodeWords> node{};
    std::memcpy(node.data(), &words[address], sizeof(node));
    return std::bit_cast<BvhNode>(node);
  }
  [[nodiscard]] std::uint32_t addressOf(const BvhNode& node, int slot) const {
    const unsigned below = (1U << slot) - 1;
    return node.firstChild + leafWords * std::popcount(node.usedSlots & below) +
           (kBvhNodeWords - leafWords) * std::popcount(node.innerSlots & below);
  }
  /// Calls `visit` with the first word of each leaf whose box passes `touches`, as do all those above it.
  template <class Touches, class Visit>
  void forEachLeaf(const Touches& touches, const Visit& visit, std::uint32_t address = 0) const {
    const BvhNode node = nodeAt(address);
    for (int slot = 0; slot < 8; ++slot) {
      if (!node.isUsed(slot) || !touches(node.boxOf(slot))) continue;
      node.isInner(slot) ? forEachLeaf(touches, visit, addressOf(node, slot)) : visit(words[addressOf(node, slot)]);
    }
  }
  /// Appends the words as they must be with the root at `address`.
  void relocate(std::uint32_t address, std::vector<glm::uvec4>& result) const;
  /// Turns leaves that are the roots of other trees into inner nodes.
  void graftLeaves();
};

/// Fills the leaf that is to stand for an item.
using LeafWriter = std::function<void(std::uint32_t item, std::uint32_t address, std::span<glm::uvec4> leaf)>;

/// By the surface area heuristic. With no boxes there is still a root.
Bvh buildBvh(std::span<const Aabb> boxes, std::uint32_t leafWords, const LeafWriter& writeLeaf);

struct Refit {
  Aabb bounds;
  double cost = 0;  ///< The summed areas of the nodes.
};

/// Fits the nodes to leaves that have moved.
Refit refitBvh(Bvh& tree, const std::function<Aabb(const glm::uvec4& leaf)>& boxOfLeaf);

/// Sorts items into compact groups of at most `maxItems`, as the top of a tree would.
std::vector<std::vector<std::uint32_t>> groupBoxes(std::span<const Aabb> boxes, std::size_t maxItems);

/// An eighth of the surface, in double precision since boxes may span 1e18.
double areaOf(const Aabb& box);

}  // namespace sconce
