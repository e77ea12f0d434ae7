#pragma once

#include <array>

#include "animation/pose_math.hpp"

// Inverse kinematics in closed form. Points are in model space. Each rotation is worked out in the space of the joint's
// parent, so scaled and mirrored rigs need no special case.

namespace sconce {

/// A limb's upper, middle and end joint.
struct TwoBoneChain {
  std::array<JointPose, 3> local;
  /// From the space of each one's parent to that of the joint before it, or for the first to the model's. Joints that
  /// lie in between, as for twist, are in these.
  std::array<Matrix, 3> links;

  /// From the space of a joint's parent to the model's.
  [[nodiscard]] Matrix parentOf(std::size_t joint) const;
  [[nodiscard]] glm::vec3 positionOf(std::size_t joint) const;
};

/// Rotates the upper and the middle joint, so that the end comes as near to the target as it can. The middle joint
/// keeps its present hinge axis, and the limb then rolls to face the pole.
void solveTwoBone(TwoBoneChain& chain, const glm::vec3& target, const std::optional<glm::vec3>& pole);

/// Rotates a joint so that `from`, a point that moves with it, lies in the direction of `to`, by `maxAngle` radians at
/// most.
void swing(JointPose& joint, const Matrix& parent, const glm::vec3& from, const glm::vec3& to,
           float maxAngle = std::numbers::pi_v<float>);

}  // namespace sconce
