#pragma once

#include <span>
#include <vector>

#include "animation/rig.hpp"

namespace sconce {

/// Channels that share their key times, stored key by key: one search and two runs of memory serve them all.
struct Timeline {
  Interpolation interpolation = Interpolation::kStep;
  std::vector<float> times;
  std::vector<std::uint32_t> translations, scales, rotations;  ///< The joints that it moves.
  std::vector<std::uint32_t> morphs;                           ///< The morph weights that it sets.
  /// A row for each key, or three if cubic: in-tangents, values, out-tangents. Columns are in the order above.
  std::vector<Float4> values;
  std::vector<float> morphValues;  ///< Likewise.
};

/// Overwrites what the timeline animates. Before the first key and after the last, that key holds.
void sampleTimeline(const Timeline& timeline, float time, std::span<JointPose> joints, std::span<float> morphWeights);

}  // namespace sconce
