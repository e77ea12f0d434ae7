#pragma once

#include <span>
#include <vector>

#include "animation/rig.hpp"

namespace sconce {

/// One part of a timeline's joints: their translations, rotations or scales.
template <class Block>
struct KeyTable {
  struct Column {
    Mask4 lanes{};  ///< The joints of the block that it moves.
    std::uint32_t block = 0;
    bool whole = false;  ///< It moves all four.
  };
  std::vector<Column> columns;
  std::vector<Block> values;  ///< A row for each key, or three if cubic: in-tangents, values, out-tangents.
};

/// Channels that share their key times, interleaved key by key, so that one search and a few sequential reads sample
/// them all.
struct Timeline {
  Interpolation interpolation = Interpolation::kStep;
  std::vector<float> times;
  KeyTable<VectorBlock> translations, scales;
  KeyTable<RotationBlock> rotations;
  std::vector<std::uint32_t> morphs;  ///< The morph weights that it sets.
  std::vector<float> morphValues;     ///< In rows, as in a KeyTable.
};

/// Overwrites what the timeline animates. Before the first key and after the last, that key holds.
void sampleTimeline(const Timeline& timeline, float time, std::span<JointBlock> joints, std::span<float> morphWeights);

}  // namespace sconce
