// Animator's calls that read and set poses, and its stage after the clips.

#include "animation/ik.hpp"
#include "core/convert.hpp"
#include "scene/access.hpp"
#include "scene/checks.hpp"

namespace sconce {
namespace {

/// A placed model's nodes in the current pose, seen from the model's own space.
class PosedModel {
 public:
  explicit PosedModel(const Animator& animator) : PosedModel(SceneAccess::resolve(animator, HandleKind::kAnimator)) {}

  /// Checks that the node is a joint of this model, and brings it and those above it up to date.
  [[nodiscard]] std::uint32_t nodeOf(const Node& joint) const {
    const std::uint32_t node = SceneAccess::indexIn(scene_, joint, HandleKind::kNode);
    if (scene_.nodes[node].placement != index_ || scene_.jointOf(node) == kNone || !scene_.nodes.isWithin(node, root_))
      refuse(quoted(node) + " is not a joint of this copy of " + scene_.placements[index_].model->data.source);
    scene_.poser.settle(node);
    return node;
  }

  [[nodiscard]] const JointPose& localOf(std::uint32_t node) const { return scene_.nodes[node].local; }

  /// From the space of a node's parent to that of a node above it.
  [[nodiscard]] Matrix linkOf(std::uint32_t node, std::uint32_t top) const {
    if (node == top || !scene_.nodes.isWithin(node, top)) refuse(quoted(node) + " is not below " + quoted(top));
    Matrix matrix;
    while ((node = scene_.nodes[node].parent) != top) matrix = scene_.nodes[node].localMatrix() * matrix;
    return matrix;
  }
  [[nodiscard]] Matrix parentOf(std::uint32_t node) const { return linkOf(node, root_); }

  [[nodiscard]] Matrix toWorld() const { return scene_.worldMatrixOf(root_); }
  [[nodiscard]] Matrix fromWorld() const {
    const std::optional<Matrix> inverse = inverseOf(toWorld());
    if (!inverse) refuse("the placed model has a scale of 0, so nothing in the world is relative to it");
    return *inverse;
  }

  /// Checks a pose, and makes each of its transforms relative to the joint's parent.
  [[nodiscard]] std::vector<std::pair<std::uint32_t, JointPose>> localPose(std::span<const Node> joints,
                                                                           std::span<const Transform> transforms,
                                                                           PoseSpace space) const {
    checkEnum(space, PoseSpace::kWorld, "a pose's space");
    if (joints.size() != transforms.size()) {
      refuse("a pose of " + std::to_string(joints.size()) + " joints needs as many transforms, not " +
             std::to_string(transforms.size()));
    }
    const Matrix toModel = space == PoseSpace::kWorld ? fromWorld() : Matrix{};
    std::vector<std::pair<std::uint32_t, JointPose>> pose;
    GivenMatrices given(scene_.placements[index_].model->rig.joints.size());
    for (std::size_t i = 0; i < joints.size(); ++i) {
      check(transforms[i]);
      const auto& [node, value] = pose.emplace_back(nodeOf(joints[i]), toPose(transforms[i]));
      if (given[scene_.jointOf(node)]) refuse(quoted(node) + " is in the pose twice");
      given[scene_.jointOf(node)] = toModel * toMatrix(value);
    }
    if (space == PoseSpace::kLocal) return pose;
    for (auto& [node, value] : pose) {
      const std::optional<Matrix> toParent = inverseOf(newParentOf(node, given));
      if (!toParent) refuse(quoted(node) + " is below a scale of 0, so it can only be posed relative to its parent");
      value = decompose(*toParent * given[scene_.jointOf(node)].value_or(Matrix{}));
      check(toTransform(value));
    }
    return pose;
  }

  void set(std::uint32_t node, const JointPose& local) const { scene_.setLocal(node, local); }
  void blendOver(std::uint32_t node, const JointPose& local, float weight) const {
    if (weight > 0) scene_.poser.overrideJoint(index_, {mixPoses(localOf(node), local, weight), scene_.jointOf(node)});
  }

 private:
  /// By joint, in the model's space.
  using GivenMatrices = std::vector<std::optional<Matrix>>;

  explicit PosedModel(const Target& target)
      : scene_(target.scene), index_(target.index), root_(scene_.placements[index_].root) {}

  [[nodiscard]] std::string quoted(std::uint32_t node) const { return "'" + std::string(scene_.nameOf(node)) + "'"; }

  /// As `parentOf`, once the given joints have moved.
  [[nodiscard]] Matrix newParentOf(std::uint32_t node, const GivenMatrices& given) const {
    Matrix matrix;
    while ((node = scene_.nodes[node].parent) != root_) {
      const std::uint32_t joint = scene_.nodes[node].placement == index_ ? scene_.jointOf(node) : kNone;
      if (joint != kNone && given[joint]) return given[joint].value_or(Matrix{}) * matrix;
      matrix = scene_.nodes[node].localMatrix() * matrix;
    }
    return matrix;
  }

  SceneState& scene_;
  std::uint32_t index_, root_;
};

glm::vec3 pointIn(const Matrix& space, Vec3 point) { return toVec3(transformPoint(space, toFloat4(toGlm(point)))); }

/// The local rotation that gives a joint the axes of a matrix, but for the signs of its own scale.
Float4 rotationUnder(const Matrix& parent, const JointPose& joint, const Matrix& wanted) {
  const std::optional<Matrix> toParent = inverseOf(parent), unscale = inverseOf(toMatrix({.scale = joint.scale}));
  return toParent && unscale ? decompose(*toParent * wanted * *unscale).rotation : joint.rotation;
}

}  // namespace

std::vector<Transform> Animator::pose(std::span<const Node> joints, PoseSpace space) const {
  const PosedModel model(*this);
  checkEnum(space, PoseSpace::kWorld, "a pose's space");
  const Matrix fromModel = space == PoseSpace::kWorld ? model.toWorld() : Matrix{};
  std::vector<Transform> transforms;
  transforms.reserve(joints.size());
  for (const Node& joint : joints) {
    const std::uint32_t node = model.nodeOf(joint);
    const JointPose& local = model.localOf(node);
    transforms.push_back(toTransform(
        space == PoseSpace::kLocal ? local : decompose(fromModel * model.parentOf(node) * toMatrix(local))));
  }
  return transforms;
}

void Animator::setPose(std::span<const Node> joints, std::span<const Transform> transforms, PoseSpace space) const {
  const PosedModel model(*this);
  for (const auto& [node, local] : model.localPose(joints, transforms, space)) model.set(node, local);
}

void Animator::overridePose(std::span<const Node> joints, std::span<const Transform> transforms, PoseSpace space,
                            float weight) const {
  const PosedModel model(*this);
  weight = accepted(weight, "a pose's weight", 0, 1);
  for (const auto& [node, local] : model.localPose(joints, transforms, space)) model.blendOver(node, local, weight);
}

void Animator::reach(const Limb& limb, Vec3 target, const ReachOptions& options) const {
  const PosedModel model(*this);
  const float weight = accepted(options.weight, "a reach's weight", 0, 1);
  check(target, "a reach's target");
  check(options.pole.value_or(Vec3{}), "a reach's pole");
  check(Transform{.rotation = options.rotation.value_or(Quat{})});
  const std::array nodes{model.nodeOf(limb.upper), model.nodeOf(limb.middle), model.nodeOf(limb.end)};
  TwoBoneChain chain{{model.localOf(nodes[0]), model.localOf(nodes[1]), model.localOf(nodes[2])},
                     {model.parentOf(nodes[0]), model.linkOf(nodes[1], nodes[0]), model.linkOf(nodes[2], nodes[1])}};
  const Matrix fromWorld = model.fromWorld();

  Matrix end = chain.parentOf(2) * toMatrix(chain.local[2]);
  if (options.rotation) {
    JointPose inWorld = decompose(model.toWorld() * end);
    inWorld.rotation = toPose({.rotation = *options.rotation}).rotation;
    end = fromWorld * toMatrix(inWorld);
  }
  solveTwoBone(chain, pointIn(fromWorld, target),
               options.pole ? std::optional(pointIn(fromWorld, *options.pole)) : std::nullopt);
  chain.local[2].rotation = rotationUnder(chain.parentOf(2), chain.local[2], end);
  for (std::size_t i = 0; i < nodes.size(); ++i) model.blendOver(nodes[i], chain.local[i], weight);
}

void Animator::aim(const Node& joint, Vec3 target, const AimOptions& options) const {
  const PosedModel model(*this);
  const float weight = accepted(options.weight, "an aim's weight", 0, 1);
  const float maxAngle = accepted(options.maxAngle, "an aim's maxAngle", 0);
  check(target, "an aim's target");
  check(options.axis, "an aim's axis");
  if (options.axis == Vec3{}) refuse("an aim's axis must not be 0");
  const std::uint32_t node = model.nodeOf(joint);
  const Matrix parent = model.parentOf(node);
  JointPose local = model.localOf(node);
  swing(local, parent, pointIn(parent * toMatrix(local), options.axis), pointIn(model.fromWorld(), target), maxAngle);
  model.blendOver(node, local, weight);
}

}  // namespace sconce
