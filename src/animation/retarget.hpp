#pragma once

#include "animation/rig.hpp"

namespace sconce {

struct RetargetedClip {
  ClipData clip;                       ///< For the target's nodes.
  std::vector<std::string> unmatched;  ///< Joints that the clip animates and the target lacks.
};

/// Fits a clip to another rig whose joints have the same names, and which stands and faces the same way.
/// Each bone takes the source bone's direction, whatever their axes and rest poses; travel is scaled by the ratio of
/// their bones' lengths. The motion of a joint that the target lacks passes to the matched joints below it.
RetargetedClip retarget(const ClipData& clip, const Rig& source, const Rig& target);

}  // namespace sconce
