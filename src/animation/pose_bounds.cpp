#include "animation/pose_bounds.hpp"

#include <map>

namespace sconce {

PoseBounds buildPoseBounds(const MeshGeometry& mesh, bool skinned) {
  std::map<std::uint32_t, Aabb> boxes;
  for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    const JointInfluence influence = skinned ? mesh.influences[vertex] : JointInfluence{};
    if (influence.weights == glm::vec4(0)) boxes[kNone].add(mesh.positions[vertex]);
    for (int i = 0; i < 4; ++i) {
      if (influence.weights[i] != 0) boxes[influence.joints[i]].add(mesh.positions[vertex]);
    }
  }
  PoseBounds bounds;
  for (const auto& [joint, box] : boxes) {
    bounds.boxes.push_back({toFloat4(box.center()), toFloat4(box.halfSize()), joint});
    if (joint == kNone) continue;
    const std::uint32_t block = joint / kBlockJoints, lane = joint % kBlockJoints;
    if (bounds.blocks.empty() || bounds.blocks.back().block != block) bounds.blocks.push_back({.block = block});
    bounds.blocks.back().center.setLane(lane, bounds.boxes.back().center);
    bounds.blocks.back().halfSize.setLane(lane, bounds.boxes.back().halfSize);
    bounds.blocks.back().lanes[lane] = -1;
  }
  for (const MorphTarget& target : mesh.morphTargets) {
    Aabb offsets{glm::vec3(0), glm::vec3(0)};
    for (const glm::vec3& offset : target.positions) offsets.add(offset);
    bounds.morphOffsets.push_back(offsets);
    bounds.morphReach += glm::length(glm::max(-offsets.min, offsets.max));
  }
  return bounds;
}

Aabb posedBounds(const PoseBounds& bounds, std::span<const MatrixBlock> joints, std::span<const float> morphWeights) {
  Float4 shift{}, growth{};
  for (std::size_t i = 0; i < morphWeights.size(); ++i) {
    shift += toFloat4(bounds.morphOffsets[i].center()) * morphWeights[i];
    growth += toFloat4(bounds.morphOffsets[i].halfSize()) * std::abs(morphWeights[i]);
  }
  const Float4 farthest = splat(std::numeric_limits<float>::max());
  VectorBlock lows = splatVector(farthest), highs = splatVector(-farthest);
  for (const PoseBounds::BoxBlock& boxes : bounds.blocks) {
    const MatrixBlock& m = joints[boxes.block];
    const VectorBlock size = boxes.halfSize + splatVector(growth);
    const VectorBlock center = transformVector(m, boxes.center + splatVector(shift)) + m.origin;
    const VectorBlock half = abs4(m.x) * size.x + abs4(m.y) * size.y + abs4(m.z) * size.z;
    // Lanes with no box become NaN, which min4 and max4 then ignore.
    const auto listed = [&](Float4 v) { return std::bit_cast<Float4>(std::bit_cast<Mask4>(v) | ~boxes.lanes); };
    const VectorBlock middle{listed(center.x), listed(center.y), listed(center.z)};
    const VectorBlock from = middle - half, to = middle + half;
    lows = {min4(from.x, lows.x), min4(from.y, lows.y), min4(from.z, lows.z)};
    highs = {max4(to.x, highs.x), max4(to.y, highs.y), max4(to.z, highs.z)};
  }
  Float4 low = min4(min4(lows.lane(0), lows.lane(1)), min4(lows.lane(2), lows.lane(3)));
  Float4 high = max4(max4(highs.lane(0), highs.lane(1)), max4(highs.lane(2), highs.lane(3)));
  if (!bounds.boxes.empty() && bounds.boxes.back().joint == kNone) {
    const Float4 center = bounds.boxes.back().center + shift, half = bounds.boxes.back().halfSize + growth;
    low = min4(low, center - half);
    high = max4(high, center + half);
  }
  return {toVec3(low), toVec3(high)};
}

}  // namespace sconce
