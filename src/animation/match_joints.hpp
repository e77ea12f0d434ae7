#pragma once

#include <map>

#include "animation/rig.hpp"

namespace sconce {

/// From joints of one rig to joints of another, or to kNone. No target appears twice.
using JointMap = std::map<std::uint32_t, std::uint32_t>;

/// For each source joint, the target's joint or kNone. The map wins, then an exact name, then one that differs in case
/// or prefix, then the same part of a humanoid. Where names repeat, a joint of the skeleton is matched first, and the
/// rest, such as a mesh that is named for its bone, pair off in order.
std::vector<std::uint32_t> matchJoints(const Rig& source, const Rig& target, const JointMap& map);

/// Whether the source's joints that `moves` marks include limbs, none of which has a match.
bool losesEveryLimb(const Rig& source, const Rig& target, std::span<const std::uint32_t> matches,
                    const std::vector<bool>& moves);

}  // namespace sconce
