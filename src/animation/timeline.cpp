#include "animation/timeline.hpp"

#include <algorithm>

#include "animation/slerp.hpp"

namespace sconce {
namespace {

/// The last key at or before a time that lies within the keys.
std::size_t findKey(std::span<const float> times, float time) {
  // Most clips are baked at an even rate.
  const float place = (time - times.front()) / (times.back() - times.front()) * static_cast<float>(times.size() - 1);
  if (place < static_cast<float>(times.size() - 1)) {
    const auto guess = static_cast<std::size_t>(place);
    if (guess + 1 < times.size() && times[guess] <= time && time < times[guess + 1]) return guess;
  }
  return std::ranges::upper_bound(times, time) - times.begin() - 1;
}

/// Calls `sample` with each column's address in one row, the distance between rows, and where the result goes.
template <auto Part, class Block, class Sample>
void writePart(const KeyTable<Block>& table, std::size_t row, std::span<JointBlock> joints, const Sample& sample) {
  const std::size_t stride = table.columns.size();
  const Block* value = table.values.data() + row * stride;
  for (const auto& column : table.columns) {
    Block& target = joints[column.block].*Part;
    if (column.whole) {
      sample(value++, stride, target);
    } else {
      Block found;
      sample(value++, stride, found);
      target = choose(column.lanes, found, target);
    }
  }
}

template <class Vector, class Rotation, class Morph>
[[gnu::flatten]] void writeRow(const Timeline& timeline, std::size_t row, std::span<JointBlock> joints,
                               std::span<float> morphWeights, const Vector& vector, const Rotation& rotation,
                               const Morph& morph) {
  writePart<&JointBlock::translation>(timeline.translations, row, joints, vector);
  writePart<&JointBlock::scale>(timeline.scales, row, joints, vector);
  writePart<&JointBlock::rotation>(timeline.rotations, row, joints, rotation);
  const float* weight = timeline.morphValues.data() + row * timeline.morphs.size();
  for (const std::uint32_t index : timeline.morphs) morph(weight++, timeline.morphs.size(), morphWeights[index]);
}

}  // namespace

void sampleTimeline(const Timeline& timeline, float time, std::span<JointBlock> joints, std::span<float> morphWeights) {
  const std::vector<float>& times = timeline.times;
  const bool between = time > times.front() && time < times.back();
  const std::size_t key = between ? findKey(times, time) : time < times.back() ? 0 : times.size() - 1;
  const bool cubic = timeline.interpolation == Interpolation::kCubic;
  const std::size_t row = cubic ? 3 * key + 1 : key;

  if (!between || timeline.interpolation == Interpolation::kStep) {
    const auto hold = [](const auto* value, std::size_t, auto& result) { result = *value; };
    return writeRow(timeline, row, joints, morphWeights, hold, hold, hold);
  }
  const float interval = times[key + 1] - times[key], t = (time - times[key]) / interval;
  if (!cubic) {
    const auto line = [t](const auto* value, std::size_t stride, auto& result) {
      result = value[0] + (value[stride] - value[0]) * t;
    };
    const auto arc = [slerp = Slerp(splat(t))](const RotationBlock* value, std::size_t stride, RotationBlock& result) {
      slerp(value[0], value[stride], result);
    };
    return writeRow(timeline, row, joints, morphWeights, line, arc, line);
  }
  // The cubic Hermite basis, as in glTF's Appendix C.
  const float ofValue = t * t * (3 - 2 * t), ofOutTangent = interval * t * (1 - t) * (1 - t),
              ofInTangent = interval * t * t * (t - 1);
  const auto curve = [=](const auto* value, std::size_t stride, auto& result) {
    result = value[0] + (value[3 * stride] - value[0]) * ofValue + value[stride] * ofOutTangent +
             value[2 * stride] * ofInTangent;
  };
  const auto unitCurve = [&](const RotationBlock* value, std::size_t stride, RotationBlock& result) {
    curve(value, stride, result);
    result = unitRotation(result);
  };
  writeRow(timeline, row, joints, morphWeights, curve, unitCurve, curve);
}

}  // namespace sconce
