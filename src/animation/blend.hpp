#pragma once

#include <span>

#include "animation/pose_math.hpp"

// In both functions `mask` is empty, or scales `weight` for each joint.

namespace sconce {

/// Moves `pose` towards `other` by a weight from 0 to 1.
void blendJoints(std::span<JointPose> pose, std::span<const JointPose> other, float weight,
                 std::span<const float> mask);

/// Adds to the `listed` joints of `pose` how `sample` differs from `reference`: translations by their difference,
/// scales by their ratio, and rotations as pose * inverse(reference) * sample. The weight may pass 1.
void addJoints(std::span<JointPose> pose, std::span<const JointPose> sample, std::span<const JointPose> reference,
               std::span<const std::uint32_t> listed, float weight, std::span<const float> mask);

}  // namespace sconce
