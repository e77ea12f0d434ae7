#pragma once

#include "scene/placement.hpp"

namespace sconce {

/// A model with more nodes, counting what is attached, is posed every frame in which a clip moves it.
inline constexpr std::size_t kMaxNodesInReach = 1024;

/// Bounds a placed model and all that is attached to it, without sampling any clip.
class ReachFinder {
 public:
  Reach find(const SceneState& scene, std::uint32_t placement);

 private:
  /// The farthest that a node's origin can be from the placed model's, and the most that it can stretch.
  struct Extent {
    float distance = 0, stretch = 1;
    [[nodiscard]] Extent below(Extent local) const {
      return {distance + stretch * local.distance, stretch * local.stretch};
    }
    [[nodiscard]] float reach(float radius) const { return distance + stretch * radius; }
  };
  struct Visit {
    std::uint32_t node;
    Extent extent;
  };

  void useLimitsOf(const SceneState& scene, std::uint32_t placement);
  [[nodiscard]] Extent jointExtent(const SceneState& scene, std::uint32_t joint) const;
  Extent localExtent(const SceneState& scene, std::uint32_t node);
  float skinRadius(const SceneState& scene, std::uint32_t placement);
  float meshRadius(const SceneState& scene, std::uint32_t instance);

  std::uint32_t limited_ = kNone;  ///< The placement that `limits_` are of.
  PoseLimits limits_;
  std::vector<Extent> joints_;
  std::vector<Visit> stack_;
};

}  // namespace sconce
