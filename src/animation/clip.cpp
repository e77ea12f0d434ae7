#include "animation/clip.hpp"

#include <algorithm>
#include <map>

namespace sconce {
namespace {

std::size_t rowsPerKey(Interpolation interpolation) { return interpolation == Interpolation::kCubic ? 3 : 1; }

/// A channel's values as a table: a row for each key or tangent.
struct Table {
  const ChannelData* channel;
  std::uint32_t joint = 0;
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

  /// The minimum and maximum of one column. A cubic stays within its Bezier control points.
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

/// The table's row for a timeline's row. A timeline of constants has one row, which skips a cubic's in-tangent.
std::size_t sourceRow(const Table& table, std::size_t row, bool constant) {
  return constant && table.cubic() ? 1 : row;
}

template <class Block>
KeyTable<Block> gatherPart(std::span<const Table> tables, ChannelPath path, std::size_t rows, bool constant) {
  std::map<std::uint32_t, std::vector<const Table*>> blocks;
  for (const Table& table : tables) {
    if (table.channel->path == path) blocks[table.joint / kBlockJoints].push_back(&table);
  }
  KeyTable<Block> part{.values = std::vector<Block>(rows * blocks.size())};
  for (const auto& [block, members] : blocks) {
    Mask4 lanes{};
    for (const Table* table : members) {
      const std::uint32_t lane = table->joint % kBlockJoints;
      lanes[lane] = -1;
      for (std::size_t row = 0; row < rows; ++row) {
        Block& value = part.values[row * blocks.size() + part.columns.size()];
        value.setLane(lane, table->vector(sourceRow(*table, row, constant)));
      }
    }
    part.columns.push_back({lanes, block, !anyLane(~lanes)});
  }
  return part;
}

/// Joins channels that have the same keys, or that are all constant.
Timeline interleave(std::span<const Table> tables, bool constant, const Rig& rig) {
  Timeline timeline{.times = {0}};
  if (!constant) timeline = {tables.front().channel->interpolation, tables.front().channel->times};
  const std::size_t rows = timeline.times.size() * rowsPerKey(timeline.interpolation);
  timeline.translations = gatherPart<VectorBlock>(tables, ChannelPath::kTranslation, rows, constant);
  timeline.scales = gatherPart<VectorBlock>(tables, ChannelPath::kScale, rows, constant);
  timeline.rotations = gatherPart<RotationBlock>(tables, ChannelPath::kRotation, rows, constant);
  for (std::size_t row = 0; row < rows; ++row) {
    for (const Table& table : tables) {
      if (table.channel->path != ChannelPath::kWeights) continue;
      const Rig::Joint& joint = rig.joints[table.joint];
      for (std::uint32_t i = 0; i < std::min<std::size_t>(table.columns, joint.weightCount); ++i) {
        if (row == 0) timeline.morphs.push_back(joint.firstWeight + i);
        timeline.morphValues.push_back(table.at(sourceRow(table, row, constant), i));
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
        clip.maxMorphWeight = std::max({clip.maxMorphWeight, -extremes.x, extremes.y});
      }
      continue;
    }
    Clip::Range& range = ranges[rig.jointOf(channel.node)];
    if (channel.path == ChannelPath::kTranslation) range.translation.add(table.box());
    if (channel.path == ChannelPath::kScale) range.scale.add(table.box());
  }
  for (const auto& [joint, range] : ranges) {
    if (clip.blocks.empty() || clip.blocks.back() != joint / kBlockJoints) clip.blocks.push_back(joint / kBlockJoints);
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
  for (std::uint32_t above = rig.joints[root.joint].parent; above != kNone; above = rig.joints[above].parent) {
    root.parentToModel = toMatrix(rig.rest.joint(above)) * root.parentToModel;
  }
  const std::optional<Matrix> inverse = inverseOf(root.parentToModel);
  if (!inverse) return std::nullopt;
  root.modelToParent = *inverse;
  return root;
}

}  // namespace

Clip compileClip(const ClipData& data, const Rig& rig) {
  // Exporters put two frames at 1/24 and 2/24 of a second at the latest.
  constexpr float kMaxPoseSeconds = 0.09F;
  const auto twoFrames = [](const ChannelData& channel) { return channel.times.size() <= 2; };
  Clip clip{data.duration, data.duration <= kMaxPoseSeconds && std::ranges::all_of(data.channels, twoFrames)};
  std::vector<Table> constants;
  std::map<std::pair<Interpolation, std::vector<float>>, std::vector<Table>> groups;
  for (const ChannelData& channel : data.channels) {
    const Table table{&channel, rig.jointOf(channel.node)};
    (table.constant() ? constants : groups[{channel.interpolation, channel.times}]).push_back(table);
  }
  if (!constants.empty()) clip.timelines.push_back(interleave(constants, true, rig));
  for (const auto& [keys, tables] : groups) clip.timelines.push_back(interleave(tables, false, rig));
  findRanges(data, rig, clip);
  clip.root = findRoot(data, rig);
  return clip;
}

void sampleClip(const Clip& clip, float time, std::span<JointBlock> joints, std::span<float> morphWeights) {
  for (const Timeline& timeline : clip.timelines) sampleTimeline(timeline, time, joints, morphWeights);
}

Float4 rootTravel(const Clip& clip, float time) {
  if (!clip.root) return Float4{};
  JointBlock start, now;
  sampleTimeline(clip.root->path, 0, {&start, 1}, {});
  sampleTimeline(clip.root->path, time, {&now, 1}, {});
  return transformVector(clip.root->parentToModel, (now.translation - start.translation).lane(0)) * Float4{1, 0, 1, 0};
}

}  // namespace sconce
