#include "scene/hierarchy.hpp"

#include <algorithm>

namespace sconce {

void Hierarchy::link(std::uint32_t node, std::uint32_t parent) {
  if (parent == kNone) return;
  NodeState &child = (*this)[node], &above = (*this)[parent];
  child.parent = parent;
  child.nextSibling = above.firstChild;
  if (above.firstChild != kNone) (*this)[above.firstChild].previousSibling = node;
  above.firstChild = node;
  if (child.carries) markCarrier(parent);
}

void Hierarchy::unlink(std::uint32_t node) {
  NodeState& child = (*this)[node];
  if (child.parent == kNone) return;
  if (child.previousSibling == kNone) {
    (*this)[child.parent].firstChild = child.nextSibling;
  } else {
    (*this)[child.previousSibling].nextSibling = child.nextSibling;
  }
  if (child.nextSibling != kNone) (*this)[child.nextSibling].previousSibling = child.previousSibling;
  child.parent = child.nextSibling = child.previousSibling = kNone;
}

bool Hierarchy::isWithin(std::uint32_t node, std::uint32_t top) const {
  while (node != kNone && node != top) node = (*this)[node].parent;
  return node != kNone;
}

void Hierarchy::markCarrier(std::uint32_t node) {
  for (; node != kNone && !(*this)[node].carries; node = (*this)[node].parent) (*this)[node].carries = true;
}

void Hierarchy::markMoved(std::uint32_t node) {
  NodeState& state = (*this)[node];
  if (!state.carries || state.moved) return;
  // A scene that nobody draws or queries is never flushed, and would go on listing nodes that are long gone.
  if (moved_.size() > 2 * std::size_t{end()}) {
    std::erase_if(moved_, [this](std::uint32_t listed) { return !(*this)[listed].moved; });
    std::ranges::sort(moved_);
    moved_.erase(std::unique(moved_.begin(), moved_.end()), moved_.end());
  }
  state.moved = true;
  moved_.push_back(node);
}

WorldState Hierarchy::worldOf(std::uint32_t node) {
  // From the top down, as in `flush`, so that both round alike.
  for (; node != kNone; node = (*this)[node].parent) chain_.push_back(node);
  WorldState world;
  for (; !chain_.empty(); chain_.pop_back()) world = world.below((*this)[chain_.back()]);
  return world;
}

Float4 Hierarchy::worldRotationOf(std::uint32_t node) const {
  Float4 rotation = kNoRotation;
  for (; node != kNone; node = (*this)[node].parent) rotation = rotationProduct((*this)[node].local.rotation, rotation);
  return rotation;
}

std::uint32_t Hierarchy::topmostMoved(std::uint32_t node) const {
  std::uint32_t top = node;
  for (; node != kNone; node = (*this)[node].parent) {
    if ((*this)[node].moved) top = node;
  }
  return top;
}

}  // namespace sconce
