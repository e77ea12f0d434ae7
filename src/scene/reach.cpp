#include "scene/reach.hpp"

#include "scene/scene_state.hpp"

namespace sconce {
namespace {

constexpr Reach kEverywhere{std::numeric_limits<float>::infinity()};

}  // namespace

void ReachFinder::useLimitsOf(const SceneState& scene, std::uint32_t placement) {
  if (limited_ == placement) return;
  limited_ = placement;
  scene.placements[placement].mixer.findLimits(scene.placements[placement].unanimated, limits_);
}

ReachFinder::Extent ReachFinder::jointExtent(const SceneState& scene, std::uint32_t joint) const {
  const PlacementState& placement = scene.placements[limited_];
  const std::uint32_t node = placement.nodes[placement.model->rig.joints[joint].node];
  const float sheared = node != kNone && scene.nodes[node].matrix ? largestStretch(*scene.nodes[node].matrix) : 0;
  return {limits_.translation[joint], std::max(limits_.scale[joint], sheared)};
}

ReachFinder::Extent ReachFinder::localExtent(const SceneState& scene, std::uint32_t node) {
  if (const std::uint32_t joint = scene.jointOf(node); joint != kNone) {
    useLimitsOf(scene, scene.nodes[node].placement);
    return jointExtent(scene, joint);
  }
  const Matrix matrix = scene.nodes[node].localMatrix();
  return {length4(matrix.origin), largestStretch(matrix)};
}

float ReachFinder::skinRadius(const SceneState& scene, std::uint32_t placement) {
  const Rig& rig = scene.placements[placement].model->rig;
  useLimitsOf(scene, placement);
  joints_.resize(rig.joints.size());
  for (const std::uint32_t joint : rig.skeleton) {
    const std::uint32_t parent = rig.joints[joint].parent;
    joints_[joint] = (parent == kNone ? Extent{} : joints_[parent]).below(jointExtent(scene, joint));
  }
  float radius = 0;
  for (const Deformer& deformer : scene.placements[placement].deformers) {
    if (deformer.skin == kNone) continue;
    const Rig::Skin& skin = rig.skins[deformer.skin];
    for (const Deformer::Part& part : deformer.parts) {
      for (const PoseBounds::JointBox& box : part.bounds->boxes) {
        const Matrix toJoint = box.joint == kNone ? Matrix{} : skin.inverseBinds[box.joint];
        const Extent extent = box.joint == kNone ? Extent{} : joints_[skin.joints[box.joint]];
        const float size = length4(box.halfSize) + part.bounds->morphReach * limits_.morphWeight;
        radius = std::max(radius,
                          extent.reach(length4(transformPoint(toJoint, box.center)) + size * largestStretch(toJoint)));
      }
    }
  }
  return radius;
}

float ReachFinder::meshRadius(const SceneState& scene, std::uint32_t instance) {
  const MeshGeometry& mesh = *scene.data.meshes[scene.data.instances[instance].mesh].geometry;
  const Aabb& bounds = mesh.updatable ? scene.instances[instance].localBounds : mesh.bounds;
  const float radius = bounds.empty() ? 0 : glm::length(glm::max(-bounds.min, bounds.max));
  if (mesh.updatable || !scene.data.instances[instance].deformation) return radius;
  useLimitsOf(scene, scene.nodes[scene.instances[instance].node].placement);
  return radius + scene.placements[limited_].model->poseBounds.at({&mesh, false}).morphReach * limits_.morphWeight;
}

Reach ReachFinder::find(const SceneState& scene, std::uint32_t placement) {
  limited_ = kNone;
  stack_.assign(1, {scene.placements[placement].root, {}});
  Reach reach;
  for (std::size_t nodesSeen = 0; !stack_.empty();) {
    const auto [index, extent] = stack_.back();
    stack_.pop_back();
    const NodeState& node = scene.nodes[index];
    float radius = 0;
    if (node.placement != kNone) {
      if (scene.placements[node.placement].unbounded) return kEverywhere;
      if (scene.placements[node.placement].root == index) radius = skinRadius(scene, node.placement);
    }
    for (std::uint32_t i = node.firstInstance; i != kNone; i = scene.instances[i].nextOnNode) {
      if (!scene.instances[i].skinned) radius = std::max(radius, meshRadius(scene, i));
    }
    if (node.fogVolume != kNone || node.decal != kNone) radius = std::max(radius, std::numbers::sqrt3_v<float>);
    if (node.light != kNone) {
      if (scene.lights[node.light].desc.type == LightType::kDirectional) return kEverywhere;
      reach.light = std::max(reach.light, scene.lights.rangeOf(node.light));
    }
    reach.geometry = std::max(reach.geometry, extent.reach(radius));
    for (std::uint32_t child = node.firstChild; child != kNone; child = scene.nodes[child].nextSibling) {
      if (++nodesSeen > kMaxNodesInReach) return kEverywhere;
      if (scene.nodes[child].carries) stack_.push_back({child, extent.below(localExtent(scene, child))});
    }
  }
  return reach;
}

}  // namespace sconce
