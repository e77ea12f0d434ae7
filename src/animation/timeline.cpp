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

/// Calls `vector`, `rotation` or `morph` with each column's address in one row and the distance between rows.
template <class Vector, class Rotation, class Morph>
void writeRow(const Timeline& timeline, std::size_t row, std::span<JointPose> joints, std::span<float> morphWeights,
              Vector vector, Rotation rotation, Morph morph) {
  const std::size_t stride = timeline.translations.size() + timeline.scales.size() + timeline.rotations.size();
  const Float4* value = timeline.values.data() + row * stride;
  for (const std::uint32_t joint : timeline.translations) joints[joint].translation = vector(value++, stride);
  for (const std::uint32_t joint : timeline.scales) joints[joint].scale = vector(value++, stride);
  for (const std::uint32_t joint : timeline.rotations) joints[joint].rotation = rotation(value++, stride);
  const float* weight = timeline.morphValues.data() + row * timeline.morphs.size();
  for (const std::uint32_t index : timeline.morphs) morphWeights[index] = morph(weight++, timeline.morphs.size());
}

}  // namespace

void sampleTimeline(const Timeline& timeline, float time, std::span<JointPose> joints, std::span<float> morphWeights) {
  const std::vector<float>& times = timeline.times;
  const bool between = time > times.front() && time < times.back();
  const std::size_t key = between ? findKey(times, time) : time < times.back() ? 0 : times.size() - 1;
  const bool cubic = timeline.interpolation == Interpolation::kCubic;
  const std::size_t row = cubic ? 3 * key + 1 : key;

  if (!between || timeline.interpolation == Interpolation::kStep) {
    const auto hold = [](const auto* value, std::size_t) { return *value; };
    return writeRow(timeline, row, joints, morphWeights, hold, hold, hold);
  }
  const float interval = times[key + 1] - times[key], t = (time - times[key]) / interval;
  if (!cubic) {
    const auto line = [t](const auto* value, std::size_t stride) { return value[0] + (value[stride] - value[0]) * t; };
    const auto arc = [slerp = Slerp(t)](const Float4* value, std::size_t stride) {
      return slerp(value[0], value[stride]);
    };
    return writeRow(timeline, row, joints, morphWeights, line, arc, line);
  }
  const float rise = t * t * (3 - 2 * t), leave = interval * t * (1 - t) * (1 - t), arrive = interval * t * t * (t - 1);
  const auto curve = [=](const auto* value, std::size_t stride) {
    return value[0] + (value[3 * stride] - value[0]) * rise + value[stride] * leave + value[2 * stride] * arrive;
  };
  const auto unitCurve = [&](const Float4* value, std::size_t stride) { return unitRotation(curve(value, stride)); };
  writeRow(timeline, row, joints, morphWeights, curve, unitCurve, curve);
}

}  // namespace sconce
