#pragma once

#include "animation/rig.hpp"

namespace sconce {

/// For each source joint, the target's joint or kNone. An exact name wins, then a joint of the skeleton. Joints
/// that share a name, as a mesh often does with its bone, pair off in order.
std::vector<std::uint32_t> matchJoints(const Rig& source, const Rig& target);

}  // namespace sconce
