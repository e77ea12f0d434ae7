#pragma once

#include <span>
#include <vector>

#include "animation/joint_block.hpp"

namespace sconce {

/// A value for each joint and each morph weight of a rig.
struct Pose {
  std::vector<JointBlock> joints;  ///< Lanes past the last joint hold the identity.
  std::vector<float> morphWeights;

  [[nodiscard]] JointPose joint(std::size_t index) const {
    return joints[index / kBlockJoints].lane(index % kBlockJoints);
  }
  void setJoint(std::size_t index, const JointPose& pose) {
    joints[index / kBlockJoints].setLane(index % kBlockJoints, pose);
  }
};

/// A pose joint by joint: the form for editing.
struct PlainPose {
  std::vector<JointPose> joints;
  std::vector<float> morphWeights;
};

inline void packJoints(std::span<const JointPose> joints, std::vector<JointBlock>& blocks) {
  blocks.resize(blocksFor(joints.size()));
  for (std::size_t i = 0; i < joints.size(); ++i) blocks[i / kBlockJoints].setLane(i % kBlockJoints, joints[i]);
}

}  // namespace sconce
