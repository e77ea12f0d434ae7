#include "animation/clip.hpp"

#include <algorithm>
#include <map>

#include <glm/matrix.hpp>

namespace sconce {
namespace {

std::size_t rowsPerKey(Interpolation interpolation) { return interpolation == Interpolation::kCubic ? 3 : 1; }

/// A channel's values as a table: a row for each key or tangent.
struct Table {
  const ChannelData* channel;
  std::size_t rows = channel->times.size() * rowsPerKey(channel->interpolation);
  std::size_t columns = channel->values.size() / rows;

  [[nodiscard]] bool cubic() const { return channel->interpolation == Interpolation::kCubic; }
  [[nodiscard]] bool isTangent(std::size_t row) const { return cubic() && row % 3 != 1; }
  [[nodiscard]] float at(std::size_t row, std::size_t column) const { return channel->values[row * columns + column]; }

  [[nodiscard]] Float4 vector(std::size_t row) const {
    if (channel->path != ChannelPath::kRotation) return Float4{at(row, 0), at(row, 1), at(row, 2), 0};
    const Float4 rotation{at(row, 0), at(row, 1), at(row, 2), at(row, 3)};
    return isTangent(row) ? rotation : unitRotation(rotation);
  }

  [[nodiscard]] bool constant() const {
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::size_t column = 0; column < columns; ++column) {
        if (at(row, column) != (isTangent(row) ? 0 : at(cubic() ? 1 : 0, column))) return false;
      }
    }
    return true;
  }

  /// The least and the most that one column reaches. A cubic stays within its Bezier control points.
  [[nodiscard]] glm::vec2 extremes(std::size_t column) const {
    const std::vector<float>& times = channel->times;
    glm::vec2 range(at(cubic() ? 1 : 0, column));
    const auto add = [&](float value) { range = {std::min(range.x, value), std::max(range.y, value)}; };
    for (std::size_t key = 0; key < times.size(); ++key) {
      const float value = at(cubic() ? 3 * key + 1 : key, column);
      add(value);
      if (cubic() && key > 0) add(value - at(3 * key, column) * (times[key] - times[key - 1]) / 3);
      if (cubic() && key + 1 < times.size()) add(value + at(3 * key + 2, column) * (times[key + 1] - times[key]) / 3);
    }
    return range;
  }

  [[nodiscard]] Aabb box() const {
    const glm::vec2 x = extremes(0), y = extremes(1), z = extremes(2);
    return {{x.x, y.x, z.x}, {x.y, y.y, z.y}};
  }
};

/// Joins channels that have the same keys, or that are all constant.
Timeline interleave(std::span<const Table> tables, bool constant, const Rig& rig) {
  Timeline timeline{.times = {0}};
  if (!constant) timeline = {tables.front().channel->interpolation, tables.front().channel->times};
  const std::size_t rows = timeline.times.size() * rowsPerKey(timeline.interpolation);
  const auto sourceRow = [&](const Table& table, std::size_t row) { return constant && table.cubic() ? 1 : row; };

  std::vector<Table> columns;
  const auto gather = [&](ChannelPath path, std::vector<std::uint32_t>& joints) {
    for (const Table& table : tables) {
      if (table.channel->path != path) continue;
      columns.push_back(table);
      joints.push_back(rig.jointOf(table.channel->node));
    }
  };
  gather(ChannelPath::kTranslation, timeline.translations);
  gather(ChannelPath::kScale, timeline.scales);
  gather(ChannelPath::kRotation, timeline.rotations);
  timeline.values.reserve(rows * columns.size());
  for (std::size_t row = 0; row < rows; ++row) {
    for (const Table& table : columns) timeline.values.push_back(table.vector(sourceRow(table, row)));
    for (const Table& table : tables) {
      if (table.channel->path != ChannelPath::kWeights) continue;
      const Rig::Joint& joint = rig.joints[rig.jointOf(table.channel->node)];
      for (std::uint32_t i = 0; i < std::min<std::size_t>(table.columns, joint.weightCount); ++i) {
        if (row == 0) timeline.morphs.push_back(joint.firstWeight + i);
        timeline.morphValues.push_back(table.at(sourceRow(table, row), i));
      }
    }
  }
  return timeline;
}

void findRanges(const ClipData& data, const Rig& rig, Clip& clip) {
  std::map<std::uint32_t, Clip::Range> ranges;
  for (const ChannelData& channel : data.channels) {
    const Table table{&channel};
    if (channel.path == ChannelPath::kWeights) {
      for (std::size_t column = 0; column < table.columns; ++column) {
        const glm::vec2 extremes = table.extremes(column);
        clip.largestMorphWeight = std::max({clip.largestMorphWeight, -extremes.x, extremes.y});
      }
      continue;
    }
    Clip::Range& range = ranges[rig.jointOf(channel.node)];
    if (channel.path == ChannelPath::kTranslation) range.translation.add(table.box());
    if (channel.path == ChannelPath::kScale) range.scale.add(table.box());
  }
  for (const auto& [joint, range] : ranges) {
    clip.joints.push_back(joint);
    clip.ranges.push_back({joint, range.translation, range.scale});
  }
}

std::optional<Clip::Root> findRoot(const ClipData& data, const Rig& rig) {
  const ChannelData* best = nullptr;
  std::pair<std::size_t, std::uint32_t> bestRank;
  for (const ChannelData& channel : data.channels) {
    if (channel.path != ChannelPath::kTranslation || Table{&channel}.constant()) continue;
    const std::uint32_t joint = rig.jointOf(channel.node);
    if (!rig.skeleton.empty() && !rig.joints[joint].inSkeleton) continue;
    std::pair<std::size_t, std::uint32_t> rank{0, joint};
    for (std::uint32_t above = joint; above != kNone; above = rig.joints[above].parent) ++rank.first;
    if (best && bestRank <= rank) continue;
    best = &channel;
    bestRank = rank;
  }
  if (!best) return std::nullopt;

  const Table table{best};
  Clip::Root root{bestRank.second, interleave({&table, 1}, false, rig)};
  root.path.translations = {0};
  for (std::uint32_t above = rig.joints[root.joint].parent; above != kNone; above = rig.joints[above].parent) {
    root.parentToModel = toMatrix(rig.rest.joints[above]) * root.parentToModel;
  }
  const glm::mat3 basis(toAffine(root.parentToModel));
  if (!std::isnormal(glm::determinant(basis))) return std::nullopt;
  root.modelToParent = toMatrix(Affine(glm::inverse(basis)));
  return root;
}

}  // namespace

Clip compileClip(const ClipData& data, const Rig& rig) {
  Clip clip{.duration = data.duration};
  std::vector<Table> constants;
  std::map<std::pair<Interpolation, std::vector<float>>, std::vector<Table>> groups;
  for (const ChannelData& channel : data.channels) {
    const Table table{&channel};
    (table.constant() ? constants : groups[{channel.interpolation, channel.times}]).push_back(table);
  }
  if (!constants.empty()) clip.timelines.push_back(interleave(constants, true, rig));
  for (const auto& [keys, tables] : groups) clip.timelines.push_back(interleave(tables, false, rig));
  findRanges(data, rig, clip);
  clip.root = findRoot(data, rig);
  return clip;
}

void sampleClip(const Clip& clip, float time, std::span<JointPose> joints, std::span<float> morphWeights) {
  for (const Timeline& timeline : clip.timelines) sampleTimeline(timeline, time, joints, morphWeights);
}

Float4 rootTravel(const Clip& clip, float time) {
  if (!clip.root) return Float4{};
  JointPose start, now;
  sampleTimeline(clip.root->path, 0, {&start, 1}, {});
  sampleTimeline(clip.root->path, time, {&now, 1}, {});
  return transformVector(clip.root->parentToModel, now.translation - start.translation) * Float4{1, 0, 1, 0};
}

}  // namespace sconce
