#pragma once

#include "animation/match_joints.hpp"

namespace sconce {

struct RetargetedClip {
  ClipData clip;                       ///< For the target's nodes.
  std::vector<std::string> unmatched;  ///< Joints that the clip animates and the target lacks.
  bool lostEveryLimb = false;          ///< It would leave the target in a T-pose, which the map did not ask for.
};

/// Fits a clip to another rig, which may stand and face along other axes. Each bone takes the source bone's direction,
/// whatever their axes and rest poses; travel is scaled by the ratio of their bones' lengths. The motion of a joint
/// that the target lacks passes to the matched joints below it.
RetargetedClip retarget(const ClipData& clip, const Rig& source, const Rig& target, const JointMap& map);

}  // namespace sconce
