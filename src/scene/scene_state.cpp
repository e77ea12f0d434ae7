#include "scene/scene_state.hpp"

#include "scene/checks.hpp"

namespace sconce {

std::uint32_t SceneState::addCamera(std::uint32_t node, CameraData camera) {
  return nodes[node].camera = cameras.add({std::move(camera), node});
}

void SceneState::removeCamera(std::uint32_t camera) {
  nodes[cameras[camera].node].camera = kNone;
  cameras.remove(camera);
}

std::uint32_t SceneState::addFogVolume(std::uint32_t node, const Fog& fog) {
  const std::uint32_t volume = nodes[node].fogVolume = fogVolumes.add(node);
  nodes.markCarrier(node);
  recordAt(data.fogVolumes, volume) = {fog};
  return volume;
}

void SceneState::removeFogVolume(std::uint32_t volume) {
  nodes[fogVolumes[volume]].fogVolume = kNone;
  fogVolumes.remove(volume);
  data.fogVolumes[volume] = {};
}

std::uint32_t SceneState::jointOf(std::uint32_t node) const {
  const NodeState& state = nodes[node];
  return state.source == kNone ? kNone : placements[state.placement].model->rig.jointOf(state.source);
}

const NodeData* SceneState::fileNode(std::uint32_t node) const {
  const NodeState& state = nodes[node];
  return state.source == kNone ? nullptr : &placements[state.placement].model->data.nodes[state.source];
}

std::string_view SceneState::nameOf(std::uint32_t node) const {
  if (const auto given = nodeNames.find(node); given != nodeNames.end()) return given->second;
  if (const auto tuned = tunedNodes.find(node); tuned != tunedNodes.end()) return tuned->second->name;
  const NodeData* file = fileNode(node);
  return file ? std::string_view(file->name) : std::string_view();
}

std::string_view SceneState::extrasOf(std::uint32_t node) const {
  if (const auto tuned = tunedNodes.find(node); tuned != tunedNodes.end()) return tuned->second->extras;
  const NodeData* file = fileNode(node);
  if (!file || file->details == kNone) return {};
  return placements[nodes[node].placement].model->data.nodeDetails[file->details].extras;
}

std::vector<std::uint32_t> SceneState::nodesOf(std::uint32_t placement) const {
  std::vector<std::uint32_t> all = placements[placement].nodes;
  std::erase(all, kNone);
  for (const auto& [name, added] : placements[placement].addedNodes) {
    if (nodes.holds(added)) all.push_back(added.index);
  }
  return all;
}

void SceneState::animateProperties(std::uint32_t placement) {
  if (placements[placement].model->animatesProperties) placements[placement].properties.update(*this, placement);
}

JointPose SceneState::unanimatedOf(std::uint32_t node) const {
  const std::uint32_t joint = jointOf(node);
  return joint == kNone ? nodes[node].local : placements[nodes[node].placement].unanimated.joints[joint];
}

void SceneState::setLocal(std::uint32_t node, const JointPose& local, const Matrix* matrix) {
  NodeState& state = nodes[node];
  if (!matrix) {
    state.matrix.reset();
  } else if (state.matrix) {
    *state.matrix = *matrix;
  } else {
    state.matrix = std::make_unique<Matrix>(*matrix);
  }
  state.local = local;
  state.posed = false;
  nodes.markMoved(node);
  poser.invalidateReach(state.parent);
  if (const std::uint32_t joint = jointOf(node); joint != kNone) {
    placements[state.placement].unanimated.joints[joint] = local;
    placements[state.placement].jointsEdited = true;
    poser.markStale(state.placement);
  }
}

void SceneState::setParent(std::uint32_t node, std::uint32_t parent) {
  if (nodes[node].parent == parent) return;
  if (nodes.isWithin(parent, node)) refuse("a node cannot be attached to itself, or to one below it");
  const std::uint32_t joint = jointOf(node), owner = nodes[node].placement;
  if (joint != kNone && placements[owner].model->rig.joints[joint].inSkeleton) {
    refuse("'" + std::string(nameOf(node)) + "' is part of a skeleton, and cannot leave its parent");
  }
  if (owner != kNone && placements[owner].root != node && !nodes.isWithin(parent, placements[owner].root)) {
    placements[owner].unbounded = true;
  }
  nodes.unlink(node);
  nodes.link(node, parent);
  nodes.markMoved(node);
  poser.invalidateReach(parent);
}

void SceneState::removeNode(std::uint32_t node) {
  std::vector<std::uint32_t> doomed{node}, doomedPlacements;
  while (!doomed.empty()) {
    const std::uint32_t index = doomed.back();
    doomed.pop_back();
    if (index == kNone || !nodes.alive(index)) continue;
    const NodeState& state = nodes[index];
    nodes.unlink(index);
    for (; state.firstChild != kNone; nodes.unlink(state.firstChild)) doomed.push_back(state.firstChild);
    while (state.firstInstance != kNone) instances.destroy(state.firstInstance);
    if (state.light != kNone) lights.destroy(state.light);
    if (state.camera != kNone) removeCamera(state.camera);
    if (state.fogVolume != kNone) removeFogVolume(state.fogVolume);
    if (state.decal != kNone) decals.destroy(state.decal);
    if (state.emitter != kNone) emitters.destroy(state.emitter);

    if (state.source != kNone) {
      placements[state.placement].nodes[state.source] = kNone;
    } else if (state.placement != kNone && placements[state.placement].root == index) {
      // Its nodes go with it, wherever they have been attached.
      const PlacementState& placement = placements[state.placement];
      std::ranges::copy(nodesOf(state.placement), std::back_inserter(doomed));
      for (const SlotRef copy : placement.copyNodes) {
        if (nodes.holds(copy)) doomed.push_back(copy.index);
      }
      doomedPlacements.push_back(state.placement);
    }
    nodeNames.erase(index);
    tunedNodes.erase(index);
    nodes.remove(index);
  }
  for (const std::uint32_t placement : doomedPlacements) placements.remove(placement);
}

Matrix SceneState::worldMatrixOf(std::uint32_t node) {
  poser.settle(node);
  return nodes.worldOf(node).matrix;
}

void SceneState::flush() {
  nodes.flush([this](const NodeState& node, const WorldState& world) {
    for (std::uint32_t i = node.firstInstance; i != kNone; i = instances[i].nextOnNode) {
      instances.place(i, instances[i].skinned ? nodes.worldOf(placements[node.placement].root).matrix : world.matrix,
                      world.visible);
    }
    if (node.light != kNone) lights.place(node.light, world);
    if (node.decal != kNone) decals.place(node.decal, world);
    if (node.fogVolume != kNone) {
      FogRecord& volume = data.fogVolumes[node.fogVolume];
      volume.world = toAffine(world.matrix);
      volume.shown = world.visible;
    }
  });
  instances.tree().tidy();
  lights.tree().tidy();
}

void SceneState::update(const Poser::Wanted& wanted) {
  poser.poseWhere(wanted);
  flush();
}

}  // namespace sconce
