#include "animation/rig.hpp"

#include <algorithm>

namespace sconce {
namespace {

/// Up to this size every node is a joint, so that a clip from another file can move any of them.
constexpr std::size_t kSmallModelNodes = 512;

enum class Role : std::uint8_t { kFixed, kPosed, kSkeleton };

std::size_t morphCount(const ModelData& model, const NodeData& node) {
  if (node.mesh == kNone || model.meshes[node.mesh].primitives.empty()) return 0;
  return model.meshes[node.mesh].primitives.front().geometry->morphTargets.size();
}

std::vector<Role> findRoles(const ModelData& model) {
  std::vector<Role> roles(model.nodes.size(), model.nodes.size() <= kSmallModelNodes ? Role::kPosed : Role::kFixed);
  const auto raise = [&](std::size_t node, Role role) { roles[node] = std::max(roles[node], role); };
  for (const ClipData& clip : model.clips) {
    for (const ChannelData& channel : clip.channels) raise(channel.node, Role::kPosed);
  }
  for (const SkinData& skin : model.skins) {
    for (const std::uint32_t joint : skin.joints) raise(joint, Role::kSkeleton);
  }
  for (std::size_t i = model.nodes.size(); i-- > 0;) {
    const NodeData& node = model.nodes[i];
    if (node.skin != kNone) raise(i, Role::kSkeleton);
    if (morphCount(model, node) > 0) raise(i, Role::kPosed);
    if (node.parent != kNone) raise(node.parent, roles[i]);
  }
  return roles;
}

void addJoint(Rig& rig, const ModelData& model, std::uint32_t index, bool inSkeleton) {
  const NodeData& node = model.nodes[index];
  const NodeDetails* details = node.details == kNone ? nullptr : &model.nodeDetails[node.details];
  const auto joint = static_cast<std::uint32_t>(rig.joints.size());
  const auto weightCount = static_cast<std::uint32_t>(morphCount(model, node));
  rig.joints.push_back(
      {index, rig.jointOf(node.parent), static_cast<std::uint32_t>(rig.weightJoints.size()), weightCount, inSkeleton});
  rig.names.push_back(node.name);
  rig.rest.joints.resize(blocksFor(rig.joints.size()));
  rig.rest.setJoint(joint, details && details->matrix ? decompose(toMatrix(*details->matrix)) : toPose(node.transform));
  if (inSkeleton) rig.skeleton.push_back(joint);
  for (std::uint32_t i = 0; i < weightCount; ++i) {
    rig.weightJoints.push_back(joint);
    rig.rest.morphWeights.push_back(details && i < details->morphWeights.size() ? details->morphWeights[i] : 0);
  }
}

}  // namespace

std::uint32_t Rig::jointOf(std::uint32_t node) const {
  const auto found = std::ranges::lower_bound(joints, node, {}, &Joint::node);
  return found != joints.end() && found->node == node ? static_cast<std::uint32_t>(found - joints.begin()) : kNone;
}

std::vector<std::uint32_t> Rig::skinJoints() const {
  std::vector<std::uint32_t> used;
  for (const Skin& skin : skins) used.insert(used.end(), skin.joints.begin(), skin.joints.end());
  std::ranges::sort(used);
  used.erase(std::unique(used.begin(), used.end()), used.end());
  return used;
}

bool Rig::isWithin(std::uint32_t joint, std::uint32_t top) const {
  while (joint != kNone && joint != top) joint = joints[joint].parent;
  return joint != kNone;
}

Rig buildRig(const ModelData& model) {
  Rig rig;
  const std::vector<Role> roles = findRoles(model);
  for (std::uint32_t node = 0; node < roles.size(); ++node) {
    if (roles[node] != Role::kFixed) addJoint(rig, model, node, roles[node] == Role::kSkeleton);
  }
  for (const SkinData& data : model.skins) {
    Rig::Skin& skin = rig.skins.emplace_back();
    for (const std::uint32_t node : data.joints) skin.joints.push_back(rig.jointOf(node));
    for (const Affine& inverseBind : data.inverseBinds) skin.inverseBinds.push_back(toMatrix(inverseBind));
    skin.inverseBindBlocks.resize(blocksFor(skin.joints.size()));
    for (std::size_t i = 0; i < skin.joints.size(); ++i) {
      skin.inverseBindBlocks[i / kBlockJoints].setLane(i % kBlockJoints, skin.inverseBinds[i]);
    }
  }
  return rig;
}

}  // namespace sconce
