#include "animation/blend.hpp"

#include "animation/slerp.hpp"

namespace sconce {
namespace {

/// The rotation about the same axis by a multiple of the angle.
Float4 scaleRotation(Float4 rotation, float factor) {
  if (factor < 1) return Slerp(factor)(kNoRotation, rotation);
  if (rotation[3] < 0) rotation = -rotation;
  const Float4 axis = rotation * Float4{1, 1, 1, 0};
  const float sine = length4(axis), angle = factor * std::atan2(sine, rotation[3]);
  return sine > 0 ? axis * (std::sin(angle) / sine) + kNoRotation * std::cos(angle) : kNoRotation;
}

}  // namespace

void blendJoints(std::span<JointPose> pose, std::span<const JointPose> other, float weight,
                 std::span<const float> mask) {
  const Slerp slerp(weight);
  for (std::size_t i = 0; i < pose.size(); ++i) {
    const float t = mask.empty() ? weight : weight * mask[i];
    if (t <= 0) continue;
    if (t >= 1) {
      pose[i] = other[i];
      continue;
    }
    pose[i] = {lerp4(pose[i].translation, other[i].translation, t),
               (t == weight ? slerp : Slerp(t))(pose[i].rotation, other[i].rotation),
               lerp4(pose[i].scale, other[i].scale, t)};
  }
}

void addJoints(std::span<JointPose> pose, std::span<const JointPose> sample, std::span<const JointPose> reference,
               std::span<const std::uint32_t> listed, float weight, std::span<const float> mask) {
  const Slerp slerp(std::min(weight, 1.0F));
  for (const std::uint32_t i : listed) {
    const float t = mask.empty() ? weight : weight * mask[i];
    const JointPose &from = reference[i], &to = sample[i];
    if (t <= 0 || from == to) continue;
    Float4 turn = rotationProduct(conjugate(from.rotation), to.rotation);
    if (t != 1) turn = t == weight && t < 1 ? slerp(kNoRotation, turn) : scaleRotation(turn, t);
    pose[i].rotation = rotationProduct(pose[i].rotation, turn);
    pose[i].translation += (to.translation - from.translation) * t;
    if (!anyLane(from.scale != to.scale)) continue;
    const Float4 one{1, 1, 1, 1}, ratio = from.scale == 0 ? one : to.scale / (from.scale == 0 ? one : from.scale);
    pose[i].scale *= lerp4(one, ratio, t);
  }
}

}  // namespace sconce
