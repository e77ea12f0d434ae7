#include "animation/retarget.hpp"

#include <algorithm>
#include <unordered_map>

#include "animation/clip.hpp"

namespace sconce {
namespace {

/// A pose in model space, with the whole model rotated by `facing`.
struct ModelPose {
  ModelPose(const Rig& of, const Pose& pose, Float4 turn = kNoRotation) : rig(of), facing(turn) {
    for (std::uint32_t joint = 0; joint < rig.joints.size(); ++joint) {
      const JointPose local = pose.joint(joint);
      matrices.push_back(parentMatrix(joint) * toMatrix(local));
      rotations.push_back(rotationProduct(parentRotation(joint), local.rotation));
    }
  }
  [[nodiscard]] Float4 parentRotation(std::uint32_t joint) const {
    return rig.joints[joint].parent == kNone ? facing : rotations[rig.joints[joint].parent];
  }
  [[nodiscard]] Matrix parentMatrix(std::uint32_t joint) const {
    return rig.joints[joint].parent == kNone ? toMatrix({.rotation = facing}) : matrices[rig.joints[joint].parent];
  }
  [[nodiscard]] glm::vec3 bone(std::uint32_t from, std::uint32_t to) const {
    return toVec3(matrices[to].origin - matrices[from].origin);
  }

  const Rig& rig;
  Float4 facing;
  std::vector<Matrix> matrices;
  std::vector<Float4> rotations;
};

/// For each joint, the nearest at or above it that is marked, or kNone.
std::vector<std::uint32_t> nearestMarked(const Rig& rig, const std::vector<bool>& marked) {
  std::vector<std::uint32_t> nearest(marked.size(), kNone);
  for (std::uint32_t joint = 0; joint < nearest.size(); ++joint) {
    const std::uint32_t parent = rig.joints[joint].parent;
    nearest[joint] = marked[joint] ? joint : parent == kNone ? kNone : nearest[parent];
  }
  return nearest;
}

std::vector<bool> jointsWith(ChannelPath path, const ClipData& clip, const Rig& rig) {
  std::vector<bool> marked(rig.joints.size());
  for (const ChannelData& channel : clip.channels) {
    if (channel.path == path) marked[rig.jointOf(channel.node)] = true;
  }
  return marked;
}

/// Two matched joints of the source, with no other between them.
struct Bone {
  std::uint32_t parent = 0, child = 0;
  bool onlyChild = false;  ///< No other bone starts at the parent.
};

std::vector<Bone> findBones(const Rig& source, std::span<const std::uint32_t> matches) {
  std::vector<bool> matched(matches.size());
  for (std::size_t joint = 0; joint < matches.size(); ++joint) matched[joint] = matches[joint] != kNone;
  const std::vector<std::uint32_t> nearest = nearestMarked(source, matched);
  std::vector<Bone> bones;
  std::vector<int> children(matches.size());
  for (std::uint32_t child = 0; child < matches.size(); ++child) {
    const std::uint32_t above = source.joints[child].parent;
    if (!matched[child] || above == kNone || nearest[above] == kNone) continue;
    bones.push_back({nearest[above], child});
    ++children[nearest[above]];
  }
  for (Bone& bone : bones) bone.onlyChild = children[bone.parent] == 1;
  return bones;
}

/// Of the 24 axis-aligned orientations, the one that best aligns the source with the target. Only bones at branches
/// count, as from the hips to the legs, since a limb may rest at any angle.
Float4 findFacing(const Rig& sourceRig, const Rig& targetRig, std::span<const std::uint32_t> matches,
                  std::span<const Bone> bones) {
  const ModelPose source(sourceRig, sourceRig.rest), target(targetRig, targetRig.rest);
  std::vector<std::pair<Float4, Float4>> directions;
  for (const auto& [parent, child, onlyChild] : bones) {
    const glm::vec3 from = source.bone(parent, child), to = target.bone(matches[parent], matches[child]);
    if (!onlyChild && std::isnormal(glm::length(from) * glm::length(to)))
      directions.emplace_back(toFloat4(glm::normalize(from)), toFloat4(glm::normalize(to)));
  }
  const auto agreement = [&](Float4 turn) {
    const Matrix matrix = toMatrix({.rotation = turn});
    float sum = 0;
    for (const auto& [from, to] : directions) sum += dot4(transformVector(matrix, from), to)[0];
    return sum;
  };
  // A rotation must be clearly better than the identity.
  Float4 best = kNoRotation;
  float bestSum = agreement(best) + 0.05F * static_cast<float>(directions.size());
  const glm::vec3 up(0, 1, 0);
  for (int side = 0; side < 6; ++side) {
    glm::vec3 top(0);
    top[side / 2] = side % 2 == 0 ? 1 : -1;
    for (int quarters = 0; quarters < 4; ++quarters) {
      const Float4 yaw = axisAngleRotation(up, static_cast<float>(quarters) * std::numbers::pi_v<float> / 2);
      const Float4 turn = rotationProduct(yaw, rotationBetween(top, up));
      if (agreement(turn) <= bestSum) continue;
      best = turn;
      bestSum = agreement(turn);
    }
  }
  return best;
}

/// How a matched joint is retargeted. Its keys are converted one by one where the same joints move it in both rigs.
/// Otherwise they are baked: resampled in model space.
struct Plan {
  std::uint32_t anchor = kNone;  ///< The source's joint for the nearest matched one above it in the target.
  bool bakesRotation = false, bakesTranslation = false;
  bool dropsTranslation = false;  ///< It has another parent in the target, where its own translation means nothing.

  [[nodiscard]] bool keeps(ChannelPath path) const {
    if (path == ChannelPath::kRotation) return !bakesRotation;
    return path != ChannelPath::kTranslation || !(bakesTranslation || dropsTranslation);
  }
};

class Retargeter {
 public:
  Retargeter(const ClipData& clip, const Rig& source, const Rig& target, const std::vector<std::uint32_t>& matches)
      : matches_(matches),
        bones_(findBones(source, matches)),
        source_(source, source.rest, findFacing(source, target, matches, bones_)),
        target_(target, target.rest) {
    measureScale();
    alignBones(clip);
    makePlans(clip);
  }

  [[nodiscard]] const Plan& planOf(std::uint32_t joint) const { return plans_[joint]; }

  /// Each map is affine, so tangents take its linear part and curves keep their shape.
  void fit(ChannelData& channel, std::uint32_t from) const {
    const std::uint32_t to = matches_[from];
    const JointPose sourceRest = source_.rig.rest.joint(from), targetRest = target_.rig.rest.joint(to);
    channel.node = target_.rig.joints[to].node;
    if (channel.path == ChannelPath::kWeights) return;

    const Float4 before = rotationProduct(conjugate(target_.parentRotation(to)), source_.parentRotation(from));
    const Float4 after = rotationProduct(conjugate(source_.rotations[from]), target_.rotations[to]);
    const Matrix travel = travelOf(to) * source_.parentMatrix(from);
    const Float4 one{1, 1, 1, 1}, growth = targetRest.scale / choose(sourceRest.scale == 0, one, sourceRest.scale);

    const std::size_t width = channel.path == ChannelPath::kRotation ? 4 : 3;
    for (std::size_t row = 0; row < channel.values.size() / width; ++row) {
      const bool tangent = channel.interpolation == Interpolation::kCubic && row % 3 != 1;
      Float4 value{};
      for (std::size_t i = 0; i < width; ++i) value[i] = channel.values[row * width + i];
      if (channel.path == ChannelPath::kRotation) {
        value = rotationProduct(rotationProduct(before, value), after);
      } else if (channel.path == ChannelPath::kScale) {
        value *= growth;
      } else {
        value = tangent ? transformVector(travel, value)
                        : targetRest.translation + transformVector(travel, value - sourceRest.translation);
      }
      for (std::size_t i = 0; i < width; ++i) channel.values[row * width + i] = value[i];
    }
  }

  /// Adds channels with which joints follow the source's in the model's space, where the plans ask for that.
  void bake(const ClipData& clip, std::vector<ChannelData>& channels) const {
    const std::size_t first = channels.size();
    std::vector<std::uint32_t> sources;
    for (std::uint32_t from = 0; from < plans_.size(); ++from) {
      const auto add = [&](ChannelPath path) {
        channels.push_back({target_.rig.joints[matches_[from]].node, path, Interpolation::kLinear});
        sources.push_back(from);
      };
      if (plans_[from].bakesRotation) add(ChannelPath::kRotation);
      if (plans_[from].bakesTranslation) add(ChannelPath::kTranslation);
    }
    if (sources.empty()) return;

    constexpr float kKeysASecond = 60, kMaxSteps = 18000;
    const int steps = static_cast<int>(std::clamp(std::round(clip.duration * kKeysASecond), 1.0F, kMaxSteps));
    const Clip compiled = compileClip(clip, source_.rig);
    Pose pose = source_.rig.rest;
    for (int step = 0; step <= steps; ++step) {
      const float time = clip.duration * (static_cast<float>(step) / static_cast<float>(steps));
      sampleClip(compiled, time, pose.joints, pose.morphWeights);
      const ModelPose now(source_.rig, pose, source_.facing);
      for (std::size_t i = 0; i < sources.size(); ++i) {
        ChannelData& channel = channels[first + i];
        const bool turns = channel.path == ChannelPath::kRotation;
        const Float4 value = turns ? bakedRotation(now, sources[i]) : bakedTranslation(now, sources[i]);
        channel.times.push_back(time);
        for (int k = 0; k < (turns ? 4 : 3); ++k) channel.values.push_back(value[k]);
      }
    }
  }

 private:
  /// From a displacement in the source's model space to one in the space of a target joint's parent.
  [[nodiscard]] Matrix travelOf(std::uint32_t to) const {
    const Matrix nowhere = toMatrix({.scale = Float4{}});
    return inverseOf(target_.parentMatrix(to)).value_or(nowhere) *
           toMatrix({.scale = Float4{scale_, scale_, scale_, 0}});
  }

  [[nodiscard]] Float4 bakedRotation(const ModelPose& now, std::uint32_t from) const {
    const auto turnOf = [&](std::uint32_t joint) {
      return joint == kNone ? kNoRotation : rotationProduct(now.rotations[joint], conjugate(source_.rotations[joint]));
    };
    const Float4 parent = rotationProduct(turnOf(plans_[from].anchor), target_.parentRotation(matches_[from]));
    return rotationProduct(conjugate(parent), rotationProduct(turnOf(from), target_.rotations[matches_[from]]));
  }

  [[nodiscard]] Float4 bakedTranslation(const ModelPose& now, std::uint32_t from) const {
    const Float4 step = now.matrices[from].origin - source_.matrices[from].origin;
    return target_.rig.rest.joint(matches_[from]).translation + transformVector(travelOf(matches_[from]), step);
  }

  void makePlans(const ClipData& clip) {
    const Rig &source = source_.rig, &target = target_.rig;
    std::vector<bool> matched(matches_.size()), taken(target.joints.size());
    std::vector<std::uint32_t> sourceOf(taken.size(), kNone);
    for (std::uint32_t from = 0; from < matches_.size(); ++from) {
      if (matches_[from] == kNone) continue;
      matched[from] = taken[matches_[from]] = true;
      sourceOf[matches_[from]] = from;
    }
    const auto sourceAnchors = nearestMarked(source, matched), targetAnchors = nearestMarked(target, taken);
    const auto nearestRotated = nearestMarked(source, jointsWith(ChannelPath::kRotation, clip, source));
    const auto nearestTranslated = nearestMarked(source, jointsWith(ChannelPath::kTranslation, clip, source));
    const auto at = [](const auto& list, std::uint32_t joint) { return joint == kNone ? kNone : list[joint]; };

    plans_.resize(matches_.size());
    for (std::uint32_t from = 0; from < matches_.size(); ++from) {
      if (!matched[from]) continue;
      const std::uint32_t parent = source.joints[from].parent;
      const std::uint32_t anchor = at(sourceOf, at(targetAnchors, target.joints[matches_[from]].parent));
      const auto still = [&](std::uint32_t joint) {
        return at(nearestRotated, joint) == kNone && at(nearestTranslated, joint) == kNone;
      };
      plans_[from] = {.anchor = anchor,
                      .bakesRotation = at(nearestRotated, parent) != at(nearestRotated, anchor),
                      .bakesTranslation = still(anchor) && !still(parent),
                      .dropsTranslation = !still(anchor) && anchor != at(sourceAnchors, parent)};
    }
  }

  void measureScale() {
    float sourceLength = 0, targetLength = 0;
    for (const auto& [parent, child, onlyChild] : bones_) {
      sourceLength += glm::length(source_.bone(parent, child));
      targetLength += glm::length(target_.bone(matches_[parent], matches_[child]));
    }
    if (std::isnormal(targetLength / sourceLength)) scale_ = targetLength / sourceLength;
  }

  /// Turns the target's rest pose into the source's, say from an A to a T. A joint with several children, or none,
  /// has no direction of its own and follows its parent.
  void alignBones(const ClipData& clip) {
    const std::vector<bool> turns = jointsWith(ChannelPath::kRotation, clip, source_.rig);
    std::unordered_map<std::uint32_t, Float4> own;
    for (const auto& [parent, child, onlyChild] : bones_) {
      const glm::vec3 from = target_.bone(matches_[parent], matches_[child]), to = source_.bone(parent, child);
      // From a root on the ground to the hips is an offset, and not a bone to align.
      const bool grounded = length4(source_.matrices[parent].origin) < 1e-3F * glm::length(to);
      if (onlyChild && turns[parent] && !grounded) own[matches_[parent]] = rotationBetween(from, to);
    }
    std::vector<Float4> corrections(target_.rotations.size(), kNoRotation);
    for (std::uint32_t joint = 0; joint < corrections.size(); ++joint) {
      const std::uint32_t parent = target_.rig.joints[joint].parent;
      if (parent != kNone) corrections[joint] = corrections[parent];
      if (const auto found = own.find(joint); found != own.end()) corrections[joint] = found->second;
      target_.rotations[joint] = rotationProduct(corrections[joint], target_.rotations[joint]);
    }
  }

  const std::vector<std::uint32_t>& matches_;
  std::vector<Bone> bones_;
  ModelPose source_, target_;  ///< At rest, and facing the same way.
  std::vector<Plan> plans_;
  float scale_ = 1;
};

}  // namespace

RetargetedClip retarget(const ClipData& clip, const Rig& source, const Rig& target, const JointMap& map) {
  const std::vector<std::uint32_t> matches = matchJoints(source, target, map);
  const Retargeter retargeter(clip, source, target, matches);
  std::vector<bool> turns = jointsWith(ChannelPath::kRotation, clip, source);
  for (const auto& [from, to] : map) turns[from] = turns[from] && to != kNone;
  RetargetedClip result{{clip.name, clip.duration}, {}, losesEveryLimb(source, target, matches, turns)};
  bool anyMatch = false;
  for (const ChannelData& channel : clip.channels) {
    const std::uint32_t joint = source.jointOf(channel.node), match = matches[joint];
    const bool morphs = channel.path == ChannelPath::kWeights;
    if (match != kNone && (!morphs || source.joints[joint].weightCount == target.joints[match].weightCount)) {
      anyMatch = true;
      if (retargeter.planOf(joint).keeps(channel.path))
        retargeter.fit(result.clip.channels.emplace_back(channel), joint);
    } else if (std::ranges::find(result.unmatched, source.names[joint]) == result.unmatched.end()) {
      result.unmatched.push_back(source.names[joint]);
    }
  }
  if (anyMatch) retargeter.bake(clip, result.clip.channels);
  return result;
}

}  // namespace sconce
