#include "scene/poser.hpp"

#include <bit>
#include <cstring>
#include <utility>

#include "animation/worker_pool.hpp"
#include "scene/scene_state.hpp"

namespace sconce {
namespace {

/// Covers rounding.
constexpr float kReachMargin = 1.01F;

/// Returns whether the target changed.
bool overwrite(Affine& target, const Matrix& matrix) {
  const Float4 first = __builtin_shufflevector(matrix.x, matrix.y, 0, 1, 2, 4);
  const Float4 second = __builtin_shufflevector(matrix.y, matrix.z, 1, 2, 4, 5);
  const Float4 third = __builtin_shufflevector(matrix.z, matrix.origin, 2, 4, 5, 6);
  std::array<Float4, 3> packed;
  static_assert(sizeof(packed) == sizeof(Affine));
  std::memcpy(packed.data(), &target, sizeof(packed));
  const auto differs = (packed[0] != first) | (packed[1] != second) | (packed[2] != third);
  packed = {first, second, third};
  std::memcpy(static_cast<void*>(&target), packed.data(), sizeof(packed));
  return anyLane(differs);
}

}  // namespace

Poser::Poser(SceneState& scene) : scene_(scene) { setThreadCount(1); }
Poser::~Poser() = default;

void Poser::setThreadCount(std::size_t count) {
  if (count == spaces_.size()) return;
  workers_ = std::make_unique<WorkerPool>(count);
  spaces_.resize(count);
}

void Poser::markStale(std::uint32_t placement) {
  scene_.placements[placement].stale = true;
  stale_.add(placement);
}

void Poser::markPlaying(std::uint32_t placement) {
  playing_.add(placement);
  markStale(placement);
}

void Poser::forgetReach(std::uint32_t node) {
  for (; node != kNone; node = scene_.nodes[node].parent) {
    if (scene_.nodes[node].placement != kNone) scene_.placements[scene_.nodes[node].placement].reachKnown = false;
  }
}

void Poser::advance(double seconds) {
  playing_.keepIf([&](std::uint32_t index) {
    const bool moved = scene_.placements.alive(index) && scene_.placements[index].mixer.advance(seconds);
    if (moved) markStale(index);
    return moved;
  });
}

void Poser::settle(std::uint32_t node) {
  for (; node != kNone; node = scene_.nodes[node].parent) {
    if (scene_.nodes[node].source == kNone) continue;
    PlacementState& placement = scene_.placements[scene_.nodes[node].placement];
    if (!placement.stale) continue;
    placement.stale = false;
    pose(placement, spaces_.front());
    commit(spaces_.front());
  }
}

bool Poser::isDue(std::uint32_t index, const Wanted& wanted) {
  PlacementState& placement = scene_.placements[index];
  // A model at rest is posed once, and then costs nothing.
  if (placement.unbounded || !playing_.contains(index)) return true;
  if (!placement.reachKnown) {
    placement.reach = reachFinder_.find(scene_, index);
    placement.reachKnown = true;
    // The pose that the records still hold may lie outside the new reach.
    return true;
  }
  settle(placement.root);
  const WorldState world = scene_.nodes.worldOf(placement.root);
  const Ball ball{toVec3(world.matrix.origin), placement.reach.geometry * largestStretch(world.matrix) * kReachMargin};
  return !withinWorld(ball.box()) || (world.visible && wanted(ball, placement.reach.light));
}

void Poser::poseWhere(const Wanted& wanted) {
  due_.clear();
  for (const std::uint32_t index : stale_.indices()) {
    if (scene_.placements[index].stale && isDue(index, wanted)) due_.push_back(index);
  }
  workers_->run(due_.size(), [this](std::size_t i, std::size_t thread) {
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
  stale_.keepIf([this](std::uint32_t index) { return scene_.placements[index].stale; });
}

/// Runs on any thread, so it writes only to what the placement owns.
void Poser::pose(PlacementState& placement, Workspace& space) const {
  const Rig& rig = placement.model->rig;
  space.pose = placement.unanimated;
  placement.mixer.evaluate(rig, space.pose, space.mixing);
  const bool jointsMoved = moveJoints(placement, space), edited = std::exchange(placement.jointsEdited, false);
  if (!jointsMoved && !edited && placement.morphWeights == space.pose.morphWeights) return;
  placement.morphWeights = space.pose.morphWeights;
  for (const Deformer& deformer : placement.deformers) deform(placement, deformer, space);
}

/// Hands the pose to the nodes, and finds the skeleton's matrices. Returns whether the skeleton moved.
bool Poser::moveJoints(const PlacementState& placement, Workspace& space) const {
  const Rig& rig = placement.model->rig;
  if (space.joints.size() < rig.joints.size()) space.joints.resize(rig.joints.size());
  bool skeletonMoved = false;
  for (std::size_t i = 0; i < rig.joints.size(); ++i) {
    const Rig::Joint& joint = rig.joints[i];
    const JointPose& local = space.pose.joints[i];
    const std::uint32_t index = placement.nodes[joint.node];
    NodeState* node = index == kNone ? nullptr : &scene_.nodes[index];
    const bool moved = !node || node->local != local;
    if (node && moved) {
      node->local = local;
      if (node->matrix) node->posed = local != placement.unanimated.joints[i];
      if (node->carries) space.movedNodes.push_back(index);
    }
    if (!joint.inSkeleton) continue;
    skeletonMoved = skeletonMoved || moved;
    const Matrix matrix = node && node->matrix && !node->posed ? *node->matrix : toMatrix(local);
    space.joints[i] = joint.parent == kNone ? matrix : space.joints[joint.parent] * matrix;
  }
  return skeletonMoved;
}

void Poser::deform(const PlacementState& placement, const Deformer& deformer, Workspace& space) const {
  Deformation& deformation = *deformer.deformation;
  const auto weights = std::span(placement.morphWeights).subspan(deformer.firstWeight, deformation.morphWeights.size());
  bool changed = deformation.version == 0 || !std::ranges::equal(weights, deformation.morphWeights);
  std::ranges::copy(weights, deformation.morphWeights.begin());
  if (deformer.skin != kNone) {
    const Rig::Skin& skin = placement.model->rig.skins[deformer.skin];
    if (space.skin.size() < skin.joints.size()) space.skin.resize(skin.joints.size());
    for (std::size_t i = 0; i < skin.joints.size(); ++i) {
      const Matrix matrix = space.joints[skin.joints[i]] * skin.inverseBinds[i];
      space.skin[i] = matrix;
      changed |= overwrite(deformation.joints[i], matrix);
    }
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
  for (const std::uint32_t instance : space.deformedInstances) {
    scene_.nodes.markMoved(scene_.instances[instance].node);
    scene_.changes.instances.add(instance);
  }
  space.movedNodes.clear();
  space.deformedInstances.clear();
}

}  // namespace sconce
