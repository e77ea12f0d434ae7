#pragma once

#include <memory>

#include "animation/pose_math.hpp"
#include "scene/pool.hpp"

namespace sconce {

struct NodeState {
  JointPose local;
  std::unique_ptr<Matrix> matrix;  ///< If set it overrides `local`, which is then its decomposition.
  std::uint32_t parent = kNone;
  std::uint32_t firstChild = kNone, nextSibling = kNone, previousSibling = kNone;  ///< The newest child is first.
  std::uint32_t firstInstance = kNone, light = kNone, camera = kNone, fogVolume = kNone;
  std::uint32_t decal = kNone, emitter = kNone;
  std::uint32_t placement = kNone;
  std::uint32_t source = kNone;  ///< Its index among the placement's nodes; kNone for one that the file lacks.
  bool visible = true;
  bool dedicated = false;  ///< Made for one instance, light, camera or the like, and removed with it.
  bool carries = false;    ///< There is, or was, an instance, a light, fog, a decal or an emitter on or below it.
  bool moved = false;
  bool posed = false;  ///< A clip has changed `local`, which then overrides `matrix`.

  [[nodiscard]] Matrix localMatrix() const { return matrix && !posed ? *matrix : toMatrix(local); }
};

/// Where a node is in the world, and whether it and all above it are visible.
struct WorldState {
  Matrix matrix;
  bool visible = true;

  [[nodiscard]] WorldState below(const NodeState& node) const {
    return {matrix * node.localMatrix(), visible && node.visible};
  }
};

/// The tree of nodes. It stores no world matrices: instances and lights keep their own, so a joint that carries
/// neither costs nothing here when it moves.
class Hierarchy : public Pool<NodeState> {
 public:
  /// The node must have no parent. kNone leaves it so.
  void link(std::uint32_t node, std::uint32_t parent);
  void unlink(std::uint32_t node);

  /// Whether `node`, which may be kNone, is `top` or below it.
  [[nodiscard]] bool isWithin(std::uint32_t node, std::uint32_t top) const;

  /// Says that an instance, a light, fog, a decal or an emitter now stands on the node.
  void markCarrier(std::uint32_t node);
  /// Says that the node's transform or visibility has changed.
  void markMoved(std::uint32_t node);

  /// Of kNone: the world's own.
  [[nodiscard]] WorldState worldOf(std::uint32_t node);
  /// The product of the rotations alone, which is still defined under a scale of 0.
  [[nodiscard]] Float4 worldRotationOf(std::uint32_t node) const;

  /// Calls `place(NodeState, WorldState)` once for each carrier at or below a node that has moved.
  template <class Place>
  void flush(const Place& place) {
    for (const std::uint32_t moved : moved_) {
      if (!(*this)[moved].moved) continue;
      const std::uint32_t top = topmostMoved(moved);
      Visit visit{worldOf((*this)[top].parent), top};
      while (true) {
        NodeState& node = (*this)[visit.node];
        const WorldState world = visit.above.below(node);
        node.moved = false;
        place(node, world);
        // The last child that carries something is visited next, so a chain needs no stack.
        std::uint32_t next = kNone;
        for (std::uint32_t child = node.firstChild; child != kNone; child = (*this)[child].nextSibling) {
          if (!(*this)[child].carries) continue;
          if (next != kNone) stack_.push_back({world, next});
          next = child;
        }
        if (next != kNone) {
          visit = {world, next};
          continue;
        }
        if (stack_.empty()) break;
        visit = stack_.back();
        stack_.pop_back();
      }
    }
    moved_.clear();
  }

 private:
  struct Visit {
    WorldState above;
    std::uint32_t node;
  };

  [[nodiscard]] std::uint32_t topmostMoved(std::uint32_t node) const;

  std::vector<std::uint32_t> moved_, chain_;
  std::vector<Visit> stack_;
};

}  // namespace sconce
