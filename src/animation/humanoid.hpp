#pragma once

#include <map>

#include "animation/rig.hpp"

namespace sconce {

/// A part of a humanoid, which has one joint or a chain of them.
struct BodyPart {
  /// The parts of a limb are in order, from the trunk outwards.
  enum Kind {
    kHips,
    kSpine,
    kNeck,
    kHead,
    kShoulder,
    kUpperArm,
    kLowerArm,
    kHand,
    kUpperLeg,
    kLowerLeg,
    kFoot,
    kToes,
    kThumb,
    kIndex,
    kMiddle,
    kRing,
    kLittle
  } kind = kHips;
  enum Side { kCenter, kLeft, kRight } side = kCenter;

  [[nodiscard]] bool inLimb() const { return kind >= kUpperArm; }
  bool operator<(const BodyPart& other) const { return std::pair(kind, side) < std::pair(other.kind, other.side); }
};

/// The joints of each part, parents first.
using Humanoid = std::map<BodyPart, std::vector<std::uint32_t>>;

/// Finds the parts by the names that Mixamo, Unreal, Unity, VRM, Rigify, 3ds Max and their like give to joints.
Humanoid findHumanoid(const Rig& rig);

}  // namespace sconce
