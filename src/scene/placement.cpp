#include "scene/placement.hpp"

#include "scene/apply_marks.hpp"
#include "scene/checks.hpp"
#include "scene/fix_up.hpp"
#include "scene/scene_state.hpp"

namespace sconce {
namespace {

class Placer {
 public:
  Placer(SceneState& scene, std::uint32_t index)
      : scene_(scene), index_(index), placement_(scene.placements[index]), model_(*placement_.model) {}

  void addFileNode(std::uint32_t source) {
    const NodeData& data = model_.data.nodes[source];
    const NodeDetails* details = data.details == kNone ? nullptr : &model_.data.nodeDetails[data.details];
    const std::uint32_t parent = data.parent == kNone ? placement_.root : placement_.nodes[data.parent];
    const std::uint32_t node = addNode(
        details && details->matrix ? nodeAt(toMatrix(*details->matrix)) : NodeState{.local = toPose(data.transform)},
        parent);
    scene_.nodes[node].source = source;
    placement_.nodes.push_back(node);

    scene_.nodes[node].visible = data.visible;
    if (data.camera != kNone) scene_.addCamera(node, model_.data.cameras[data.camera]);
    addMesh(node, source, details);
    if (details && details->marks) {
      applyMarks(scene_, node, &data, *details->marks);
    } else if (data.light != kNone) {
      scene_.lights.create(node, scaledLengths(model_.data.lights[data.light], model_.data.lengthScale),
                           model_.cutoffScale);
    }
  }

 private:
  void addMesh(std::uint32_t node, std::uint32_t source, const NodeDetails* details) {
    const NodeData& data = model_.data.nodes[source];
    if (data.mesh == kNone) return;
    if (!details || details->copies.empty()) return addInstances(node, source);
    if (data.skin != kNone) placement_.unbounded = true;
    for (const Affine& copy : details->copies) {
      const std::uint32_t copyNode = addNode(nodeAt(toMatrix(copy)), node);
      placement_.copyNodes.push_back(scene_.nodes.refTo(copyNode));
      addInstances(copyNode, source);
    }
  }

  static NodeState nodeAt(const Matrix& matrix) { return {decompose(matrix), std::make_unique<Matrix>(matrix)}; }

  std::uint32_t addNode(NodeState state, std::uint32_t parent) {
    state.placement = index_;
    const std::uint32_t node = scene_.nodes.add(std::move(state));
    scene_.nodes.link(node, parent);
    return node;
  }

  void addInstances(std::uint32_t node, std::uint32_t source) {
    const NodeData& data = model_.data.nodes[source];
    const std::vector<PrimitiveData>& primitives = model_.data.meshes[data.mesh].primitives;
    for (std::size_t i = 0; i < primitives.size(); ++i) {
      const std::uint32_t instance = scene_.instances.create(node, model_.meshes.at(primitives[i].geometry.get()),
                                                             model_.materials[primitives[i].material]);
      scene_.instances[instance].primitive = &primitives[i];
      placement_.instances.push_back(scene_.instances.refTo(instance));

      const MeshGeometry& geometry = *primitives[i].geometry;
      const bool skinned = isSkinned(data, geometry);
      if (!skinned && geometry.morphTargets.empty()) continue;
      Deformer& deformer = deformerFor(skinned ? data.skin : kNone, model_.rig.joints[model_.rig.jointOf(source)]);
      deformer.parts.push_back({scene_.instances.refTo(instance), &model_.poseBounds.at({&geometry, skinned})});
      scene_.instances[instance].skinned = skinned && node == placement_.nodes[source];
      scene_.data.instances[instance].deformation = deformer.deformation;
    }
  }

  /// Meshes with the same skin and no morph targets share one.
  Deformer& deformerFor(std::uint32_t skin, const Rig::Joint& joint) {
    const auto [entry, added] =
        deformers_.try_emplace({skin, joint.weightCount > 0 ? joint.node : kNone}, placement_.deformers.size());
    if (added) {
      auto deformation = std::make_shared<Deformation>();
      if (skin != kNone) deformation->joints.resize(model_.rig.skins[skin].joints.size(), Affine(1));
      deformation->morphWeights.resize(joint.weightCount);
      placement_.deformers.push_back({skin, joint.firstWeight, std::move(deformation)});
    }
    return placement_.deformers[entry->second];
  }

  SceneState& scene_;
  std::uint32_t index_;
  PlacementState& placement_;
  const LoadedModel& model_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> deformers_;
};

PlainPose plainRestOf(const Rig& rig) {
  PlainPose pose{std::vector<JointPose>(rig.joints.size()), rig.rest.morphWeights};
  for (std::size_t i = 0; i < pose.joints.size(); ++i) pose.joints[i] = rig.rest.joint(i);
  return pose;
}

}  // namespace

std::uint32_t placeModel(SceneState& scene, LoadedModel& model, const Transform& transform) {
  const std::size_t nodeCount = model.data.nodes.size();
  const std::uint32_t root = scene.nodes.add({.local = toPose(transform)});
  const std::uint32_t index = scene.placements.add({.model = &model,
                                                    .root = root,
                                                    .unanimated = plainRestOf(model.rig),
                                                    .morphWeights = model.rig.rest.morphWeights,
                                                    .unbounded = nodeCount > kMaxNodesInReach});
  scene.nodes[root].placement = index;
  scene.placements[index].nodes.reserve(nodeCount);
  Placer placer(scene, index);
  for (std::uint32_t source = 0; source < nodeCount; ++source) placer.addFileNode(source);
  changeLook(scene, index, {});
  scene.nodes.markMoved(root);
  if (!scene.placements[index].deformers.empty()) scene.poser.markStale(index);
  return index;
}

void checkNoSkinNeeds(const SceneState& scene, std::uint32_t node) {
  if (scene.jointOf(node) == kNone) return;
  const PlacementState& placement = scene.placements[scene.nodes[node].placement];
  const Rig& rig = placement.model->rig;
  const auto goes = [&](std::uint32_t other) { return scene.nodes.isWithin(other, node); };
  const auto stays = [&](const Deformer::Part& part) {
    return scene.instances.holds(part.instance) && !goes(scene.instances[part.instance.index].node);
  };
  for (const Deformer& deformer : placement.deformers) {
    if (deformer.skin == kNone || std::ranges::none_of(deformer.parts, stays)) continue;
    for (const std::uint32_t joint : rig.skins[deformer.skin].joints) {
      if (!goes(placement.nodes[rig.joints[joint].node])) continue;
      refuse("'" + std::string(scene.nameOf(node)) +
             "' cannot be removed while a skinned mesh follows it or a joint below it; to hide a limb, scale it to 0");
    }
  }
}

}  // namespace sconce
