#include "scene/poser.hpp"

#include <bit>
#include <utility>

#include "animation/skinning.hpp"
#include "core/worker_pool.hpp"
#include "platform/prefetch.hpp"
#include "scene/scene_state.hpp"

namespace sconce {
namespace {

/// Covers rounding.
constexpr float kReachMargin = 1.01F;

template <class T>
void growTo(std::vector<T>& items, std::size_t count) {
  if (items.size() < count) items.resize(count);
}

/// Prefetches the start of an array. The hardware's prefetcher takes over on long ones.
template <class T>
[[gnu::always_inline]] inline void prefetchItems(const T* items, std::size_t count = 1) {
  constexpr std::size_t kLineBytes = 64, kMaxBytes = 4096;
  const auto* bytes = reinterpret_cast<const char*>(items);
  const std::size_t size = std::min(count * sizeof(T), kMaxBytes);
  for (std::size_t offset = 0; offset < size; offset += kLineBytes) platform::prefetch(bytes + offset);
  if (size > 0) platform::prefetch(bytes + size - 1);
}
template <class Items>
[[gnu::always_inline]] inline void prefetchAll(const Items& items) {
  prefetchItems(items.data(), items.size());
}

}  // namespace

Poser::Poser(SceneState& scene) : scene_(scene) { setThreadCount(1); }
Poser::~Poser() = default;

void Poser::setThreadCount(std::size_t count) {
  if (count == spaces_.size()) return;
  spaces_.resize(count);
  restartWorkers();
}

void Poser::restartWorkers() { workers_ = std::make_unique<WorkerPool>(spaces_.size(), scene_.jobs); }

void Poser::markStale(std::uint32_t placement) {
  scene_.placements[placement].stale = true;
  stale_.add(placement);
}

void Poser::markPlaying(std::uint32_t placement) {
  playing_.add(placement);
  markStale(placement);
  scene_.animateProperties(placement);
}

void Poser::invalidateReach(std::uint32_t node) {
  for (; node != kNone; node = scene_.nodes[node].parent) {
    const std::uint32_t index = scene_.nodes[node].placement;
    if (index == kNone) continue;
    PlacementState& placement = scene_.placements[index];
    placement.reachKnown = placement.eagerJointsKnown = false;
    if (placement.lazyNodesStale) markStale(index);
  }
}

void Poser::overrideJoint(std::uint32_t placement, const JointOverride& value) {
  std::vector<JointOverride>& overrides = scene_.placements[placement].overrides;
  // Bounds the list of a program that adjusts a pose in every frame, and never advances.
  if (overrides.size() >= 2 * scene_.placements[placement].model->rig.joints.size()) {
    std::erase_if(overrides, [&](const JointOverride& old) { return old.joint == value.joint; });
  }
  overrides.push_back(value);
  overridden_.add(placement);
  markStale(placement);
}

void Poser::advance(double seconds) {
  overridden_.keepIf([this](std::uint32_t index) {
    if (!scene_.placements.alive(index)) return false;
    scene_.placements[index].overrides.clear();
    // The records may hold a pose outside the reach of the clips, so it is replaced whether it is wanted or not.
    scene_.placements[index].reachKnown = false;
    markStale(index);
    return false;
  });
  playing_.keepIf([&](std::uint32_t index) {
    const bool moved = scene_.placements.alive(index) && scene_.placements[index].mixer.advance(seconds);
    if (!moved) return false;
    markStale(index);
    scene_.animateProperties(index);
    return true;
  });
}

void Poser::settle(std::uint32_t node) {
  for (; node != kNone; node = scene_.nodes[node].parent) {
    if (scene_.nodes[node].source == kNone) continue;
    PlacementState& placement = scene_.placements[scene_.nodes[node].placement];
    const bool everyNode = !scene_.nodes[node].carries;
    if (!std::exchange(placement.stale, false) && !(everyNode && placement.lazyNodesStale)) continue;
    pose(placement, spaces_.front(), everyNode);
    commit(spaces_.front());
  }
}

bool Poser::isDue(std::uint32_t index, const Wanted& wanted) {
  PlacementState& placement = scene_.placements[index];
  // A model at rest is posed once, and then costs nothing.
  if (placement.unbounded || !playing_.contains(index) || !placement.overrides.empty()) return true;
  if (!placement.reachKnown) {
    placement.reach = reachFinder_.find(scene_, index);
    placement.reachKnown = true;
    // The pose that the records still hold may lie outside the new reach.
    return true;
  }
  settle(placement.root);
  const WorldState world = scene_.nodes.worldOf(placement.root);
  const Ball ball{toVec3(world.matrix.origin), placement.reach.geometry * largestStretch(world.matrix) * kReachMargin};
  return !withinWorld(ball.box()) || (world.visible && wanted({index, ball, placement.reach.light}));
}

void Poser::poseWhere(const Wanted& wanted) {
  due_.clear();
  for (const std::uint32_t index : stale_.indices()) {
    if (scene_.placements[index].stale && isDue(index, wanted)) due_.push_back(index);
  }
  if (!due_.empty()) scene_.instances.tree().batch([this] { poseDue(); });
  stale_.keepIf([this](std::uint32_t index) { return scene_.placements[index].stale; });
}

/// A crowd does not fit the cache, and a model's data lies along chains of pointers. Each link is prefetched while an
/// earlier model is posed.
[[gnu::always_inline]] inline void Poser::prefetchAhead(std::size_t next) const {
  const auto ahead = [&](std::size_t by) -> const PlacementState& {
    return scene_.placements[due_[std::min(next + by, due_.size() - 1)]];
  };
  prefetchItems(&ahead(3));
  prefetchAll(ahead(2).mixer.tracks());
  prefetchAll(ahead(2).deformers);
  prefetchAll(ahead(2).eagerJoints);
  prefetchAll(ahead(2).nodes);
  for (const Deformer& deformer : ahead(1).deformers) {
    prefetchItems(deformer.deformation.get());
    prefetchAll(deformer.parts);
  }
  prefetchAll(ahead(1).instances);

  const PlacementState& placement = ahead(0);
  if (placement.unbounded) return;
  for (const NodeJoint eager : placement.eagerJoints) {
    if (placement.nodes[eager.source] != kNone) prefetchItems(&scene_.nodes[placement.nodes[eager.source]]);
  }
  for (const Deformer& deformer : placement.deformers) prefetchAll(deformer.deformation->joints);
  for (const SlotRef instance : placement.instances) {
    prefetchItems(&scene_.instances[instance.index]);
    prefetchItems(&scene_.data.instances[instance.index]);
  }
}

void Poser::poseDue() {
  // Fewer models than this are not worth waking a thread for.
  constexpr std::size_t kBatch = 16;
  workers_->run(due_.size(), kBatch, [this](std::size_t i, std::size_t thread) {
    // Other threads may be rewriting the lists of the models ahead.
    if (spaces_.size() == 1) prefetchAhead(i);
    PlacementState& placement = scene_.placements[due_[i]];
    if (std::exchange(placement.stale, false)) pose(placement, spaces_[thread]);
    // With no other thread at work, the records can follow at once, while the model is in the cache.
    if (spaces_.size() > 1) return;
    commit(spaces_.front());
    scene_.flush();
  });
  std::size_t nodeCount = 0, instanceCount = 0;
  for (Workspace& space : spaces_) {
    nodeCount += space.movedNodes.size();
    instanceCount += space.deformedInstances.size();
    commit(space);
  }
  // Next time any one thread may get all the work.
  for (Workspace& space : spaces_) {
    space.movedNodes.reserve(std::bit_ceil(nodeCount));
    space.deformedInstances.reserve(std::bit_ceil(instanceCount));
  }
  scene_.flush();
}

void Poser::takeEdits(PlacementState& placement) const {
  if (std::exchange(placement.jointsEdited, false)) {
    packJoints(placement.unanimated.joints, placement.editedBlocks);
    placement.eagerJointsKnown = false;
  }
  if (std::exchange(placement.eagerJointsKnown, true)) return;
  const Rig& rig = placement.model->rig;
  placement.eagerJoints.clear();
  for (std::uint32_t joint = 0; joint < rig.joints.size(); ++joint) {
    const std::uint32_t source = rig.joints[joint].node, node = placement.nodes[source];
    if (node != kNone && (scene_.nodes[node].carries || scene_.nodes[node].matrix)) {
      placement.eagerJoints.push_back({source, joint});
    }
  }
}

/// Runs on any thread, so it writes only to what the placement owns.
void Poser::pose(PlacementState& placement, Workspace& space, bool everyNode) const {
  const Rig& rig = placement.model->rig;
  takeEdits(placement);
  space.pose.joints = placement.editedBlocks.empty() ? rig.rest.joints : placement.editedBlocks;
  space.pose.morphWeights = placement.unanimated.morphWeights;
  placement.mixer.evaluate(rig, space.pose, space.mixing);
  for (const JointOverride& value : placement.overrides) space.pose.setJoint(value.joint, value.local);
  placement.morphWeights = space.pose.morphWeights;

  growTo(space.local, space.pose.joints.size());
  if (!rig.skeleton.empty()) findLocalMatrices(space.pose.joints, space.local);
  placement.lazyNodesStale = !everyNode;
  if (everyNode) {
    for (std::uint32_t i = 0; i < rig.joints.size(); ++i) moveNode(placement, {rig.joints[i].node, i}, space);
  } else {
    for (const NodeJoint eager : placement.eagerJoints) moveNode(placement, eager, space);
  }
  growTo(space.inModel, rig.joints.size());
  chainSkeleton(rig, space.local, space.inModel);
  for (const Deformer& deformer : placement.deformers) deform(placement, deformer, space);
}

/// Hands a joint's pose to its node. A node's own matrix counts for as long as no clip changes the joint.
void Poser::moveNode(const PlacementState& placement, NodeJoint of, Workspace& space) const {
  const std::uint32_t index = placement.nodes[of.source];
  if (index == kNone) return;
  NodeState& node = scene_.nodes[index];
  if (const JointPose local = space.pose.joint(of.joint); node.local != local) {
    node.local = local;
    if (node.matrix) node.posed = local != placement.unanimated.joints[of.joint];
    if (node.carries) space.movedNodes.push_back(index);
  }
  if (node.matrix && !node.posed) space.local[of.joint / kBlockJoints].setLane(of.joint % kBlockJoints, *node.matrix);
}

void Poser::deform(const PlacementState& placement, const Deformer& deformer, Workspace& space) const {
  Deformation& deformation = *deformer.deformation;
  const auto weights = std::span(placement.morphWeights).subspan(deformer.firstWeight, deformation.morphWeights.size());
  bool changed = deformation.version == 0 || !std::ranges::equal(weights, deformation.morphWeights);
  std::ranges::copy(weights, deformation.morphWeights.begin());
  if (deformer.skin != kNone) {
    const Rig::Skin& skin = placement.model->rig.skins[deformer.skin];
    growTo(space.skin, skin.inverseBindBlocks.size());
    changed |= findSkinMatrices(skin, space.inModel, space.skin, deformation.joints);
    deformation.mayMirror = anyMirrors(std::span(space.skin).first(skin.inverseBindBlocks.size()));
  }
  if (!changed) return;
  ++deformation.version;
  for (const Deformer::Part& part : deformer.parts) {
    if (!scene_.instances.holds(part.instance)) continue;
    scene_.instances[part.instance.index].localBounds = posedBounds(*part.bounds, space.skin, weights);
    space.deformedInstances.push_back(part.instance.index);
  }
}

void Poser::commit(Workspace& space) {
  for (const std::uint32_t node : space.movedNodes) scene_.nodes.markMoved(node);
  for (const std::uint32_t instance : space.deformedInstances) scene_.instances.reshape(instance);
  space.movedNodes.clear();
  space.deformedInstances.clear();
}

}  // namespace sconce
