#pragma once

#include <span>

#include "animation/joint_block.hpp"

// In both functions `mask` is empty, or scales `weight` for each joint.

namespace sconce {

/// Moves `pose` towards `other` by a weight from 0 to 1.
void blendJoints(std::span<JointBlock> pose, std::span<const JointBlock> other, float weight,
                 std::span<const float> mask);

/// Adds to the `listed` blocks of `pose` how `sample` differs from `reference`: translations by their difference,
/// scales by their ratio, and rotations as pose * inverse(reference) * sample. The weight may pass 1.
void addJoints(std::span<JointBlock> pose, std::span<const JointBlock> sample, std::span<const JointBlock> reference,
               std::span<const std::uint32_t> listed, float weight, std::span<const float> mask);

}  // namespace sconce
