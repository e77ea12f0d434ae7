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
  for (const auto& [joint, box] : boxes)
    bounds.boxes.push_back({toFloat4(box.center()), toFloat4(box.halfSize()), joint});
  for (const MorphTarget& target : mesh.morphTargets) {
    Aabb offsets{glm::vec3(0), glm::vec3(0)};
    for (const glm::vec3& offset : target.positions) offsets.add(offset);
    bounds.morphOffsets.push_back(offsets);
    bounds.morphReach += glm::length(glm::max(-offsets.min, offsets.max));
  }
  return bounds;
}

Aabb posedBounds(const PoseBounds& bounds, std::span<const Matrix> joints, std::span<const float> morphWeights) {
  Float4 shift{}, growth{};
  for (std::size_t i = 0; i < morphWeights.size(); ++i) {
    shift += toFloat4(bounds.morphOffsets[i].center()) * morphWeights[i];
    growth += toFloat4(bounds.morphOffsets[i].halfSize()) * std::abs(morphWeights[i]);
  }
  const Aabb nothing;
  Float4 low = toFloat4(nothing.min), high = toFloat4(nothing.max);
  for (const PoseBounds::JointBox& box : bounds.boxes) {
    Float4 center = box.center + shift, half = box.halfSize + growth;
    if (box.joint != kNone) {
      center = transformPoint(joints[box.joint], center);
      half = transformHalfSize(joints[box.joint], half);
    }
    low = min4(low, center - half);
    high = max4(high, center + half);
  }
  return {toVec3(low), toVec3(high)};
}

}  // namespace sconce
