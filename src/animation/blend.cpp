#include "animation/blend.hpp"

#include "animation/slerp.hpp"

namespace sconce {
namespace {

constexpr RotationBlock kIdentityRotations;

[[gnu::always_inline]] inline Float4 weightsOf(std::size_t block, float weight, std::span<const float> mask) {
  if (mask.empty()) return splat(weight);
  const auto at = [&](std::size_t lane) { return mask[std::min(block * kBlockJoints + lane, mask.size() - 1)]; };
  return Float4{at(0), at(1), at(2), at(3)} * weight;
}

/// The rotation about the same axis by a multiple of the angle.
Float4 scaleRotation(Float4 rotation, float factor) {
  if (rotation[3] < 0) rotation = -rotation;
  const Float4 axis = rotation * Float4{1, 1, 1, 0};
  const float sine = length4(axis), angle = factor * std::atan2(sine, rotation[3]);
  return sine > 0 ? axis * (std::sin(angle) / sine) + kNoRotation * std::cos(angle) : kNoRotation;
}

RotationBlock scaleRotations(const RotationBlock& rotations, Float4 factors) {
  RotationBlock scaled;
  Slerp(min4(factors, splat(1)))(kIdentityRotations, rotations, scaled);
  for (std::size_t lane = 0; lane < kBlockJoints; ++lane) {
    if (factors[lane] > 1) scaled.setLane(lane, scaleRotation(rotations.lane(lane), factors[lane]));
  }
  return scaled;
}

Float4 scaleRatio(Float4 from, Float4 to, Float4 t) {
  const Float4 one = splat(1);
  return one + (choose(from == 0, one, to) / choose(from == 0, one, from) - one) * t;
}

}  // namespace

void blendJoints(std::span<JointBlock> pose, std::span<const JointBlock> other, float weight,
                 std::span<const float> mask) {
  const Slerp slerp(splat(weight));
  for (std::size_t i = 0; i < pose.size(); ++i) {
    const Float4 t = weightsOf(i, weight, mask);
    const bool uniform = mask.empty() || !anyLane(t != weight);
    if (!uniform && !anyLane(t > 0)) continue;
    JointBlock& from = pose[i];
    const JointBlock& to = other[i];
    from.translation = from.translation + (to.translation - from.translation) * t;
    if (uniform) {
      slerp(from.rotation, to.rotation, from.rotation);
    } else {
      Slerp{t}(from.rotation, to.rotation, from.rotation);
    }
    from.scale = from.scale + (to.scale - from.scale) * t;
    if (weight < 1) continue;
    // At a weight of 1, copy exactly: rounding in the lerp would let the lower layer's motion through.
    const Mask4 covered = t >= 1;
    from = {choose(covered, to.translation, from.translation), choose(covered, to.rotation, from.rotation),
            choose(covered, to.scale, from.scale)};
  }
}

void addJoints(std::span<JointBlock> pose, std::span<const JointBlock> sample, std::span<const JointBlock> reference,
               std::span<const std::uint32_t> listed, float weight, std::span<const float> mask) {
  const Slerp slerp(splat(std::min(weight, 1.0F)));
  for (const std::uint32_t i : listed) {
    const Float4 t = weightsOf(i, weight, mask);
    const bool uniform = mask.empty() || !anyLane(t != weight);
    if (!uniform && !anyLane(t > 0)) continue;
    const JointBlock &from = reference[i], &to = sample[i];
    // inverse(from) * to, as 1 + inverse(from) * (to - from), so that equal rotations give exactly the identity.
    RotationBlock delta = rotationProduct(conjugate(from.rotation), to.rotation - from.rotation);
    delta.w += 1;
    if (!uniform || weight > 1) {
      delta = scaleRotations(delta, t);
    } else if (weight < 1) {
      slerp(kIdentityRotations, delta, delta);
    }
    pose[i].rotation = rotationProduct(pose[i].rotation, delta);
    pose[i].translation = pose[i].translation + (to.translation - from.translation) * t;
    if (!anyLane(differs(from.scale, to.scale))) continue;
    pose[i].scale.x *= scaleRatio(from.scale.x, to.scale.x, t);
    pose[i].scale.y *= scaleRatio(from.scale.y, to.scale.y, t);
    pose[i].scale.z *= scaleRatio(from.scale.z, to.scale.z, t);
  }
}

}  // namespace sconce
