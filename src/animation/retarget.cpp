#include "animation/retarget.hpp"

#include <algorithm>
#include <unordered_map>

#include <glm/matrix.hpp>

#include "animation/clip.hpp"
#include "animation/match_joints.hpp"

namespace sconce {
namespace {

/// A pose in the model's space.
struct ModelPose {
  ModelPose(const Rig& of, const Pose& pose) : rig(of) {
    for (std::uint32_t joint = 0; joint < rig.joints.size(); ++joint) {
      const std::uint32_t parent = rig.joints[joint].parent;
      const JointPose local = pose.joint(joint);
      matrices.push_back(parent == kNone ? toMatrix(local) : matrices[parent] * toMatrix(local));
      rotations.push_back(rotationProduct(parentRotation(joint), local.rotation));
    }
  }
  [[nodiscard]] Float4 parentRotation(std::uint32_t joint) const {
    return rig.joints[joint].parent == kNone ? kNoRotation : rotations[rig.joints[joint].parent];
  }
  [[nodiscard]] glm::mat3 parentBasis(std::uint32_t joint) const {
    return rig.joints[joint].parent == kNone ? glm::mat3(1) : glm::mat3(toAffine(matrices[rig.joints[joint].parent]));
  }
  [[nodiscard]] glm::vec3 bone(std::uint32_t from, std::uint32_t to) const {
    return toVec3(matrices[to].origin - matrices[from].origin);
  }

  const Rig& rig;
  std::vector<Matrix> matrices;
  std::vector<Float4> rotations;
};

Float4 shortestTurn(const glm::vec3& from, const glm::vec3& to) {
  const glm::vec3 a = glm::normalize(from), b = glm::normalize(to), axis = glm::cross(a, b);
  return unitRotation(Float4{axis.x, axis.y, axis.z, 1 + glm::dot(a, b)});
}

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

/// How a matched joint is fitted. Its keys serve as they are only where the same joints move it in both rigs.
struct Plan {
  std::uint32_t anchor = kNone;  ///< The source's joint for the nearest matched one above it in the target.
  bool bakesRotation = false, bakesTravel = false;
  bool keepsPlace = false;  ///< It hangs from another joint in the target, so its own translation means nothing there.

  [[nodiscard]] bool keeps(ChannelPath path) const {
    if (path == ChannelPath::kRotation) return !bakesRotation;
    return path != ChannelPath::kTranslation || !(bakesTravel || keepsPlace);
  }
};

class Fitting {
 public:
  Fitting(const ClipData& clip, const Rig& source, const Rig& target)
      : source_(source, source.rest), target_(target, target.rest), matches_(matchJoints(source, target)) {
    measureSize();
    alignBones(clip);
    makePlans(clip);
  }

  [[nodiscard]] std::uint32_t matchOf(std::uint32_t joint) const { return matches_[joint]; }
  [[nodiscard]] const Plan& planOf(std::uint32_t joint) const { return plans_[joint]; }

  /// Each map is affine, so tangents take its linear part and curves keep their shape.
  void fit(ChannelData& channel, std::uint32_t from) const {
    const std::uint32_t to = matches_[from];
    const JointPose sourceRest = source_.rig.rest.joint(from), targetRest = target_.rig.rest.joint(to);
    channel.node = target_.rig.joints[to].node;
    if (channel.path == ChannelPath::kWeights) return;

    const Float4 before = rotationProduct(conjugate(target_.parentRotation(to)), source_.parentRotation(from));
    const Float4 after = rotationProduct(conjugate(source_.rotations[from]), target_.rotations[to]);
    const Matrix travel = travelOf(to) * toMatrix(Affine(source_.parentBasis(from)));
    const Float4 one{1, 1, 1, 1}, growth = targetRest.scale / (sourceRest.scale == 0 ? one : sourceRest.scale);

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
      if (plans_[from].bakesTravel) add(ChannelPath::kTranslation);
    }
    if (sources.empty()) return;

    constexpr float kKeysASecond = 60, kMaxSteps = 18000;
    const int steps = static_cast<int>(std::clamp(std::round(clip.duration * kKeysASecond), 1.0F, kMaxSteps));
    const Clip compiled = compileClip(clip, source_.rig);
    Pose pose = source_.rig.rest;
    for (int step = 0; step <= steps; ++step) {
      const float time = clip.duration * (static_cast<float>(step) / static_cast<float>(steps));
      sampleClip(compiled, time, pose.joints, pose.morphWeights);
      const ModelPose now(source_.rig, pose);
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
  /// From a step in the source model's space to one in that of a target joint's parent.
  [[nodiscard]] Matrix travelOf(std::uint32_t to) const {
    const glm::mat3 basis = target_.parentBasis(to);
    return toMatrix(Affine(std::isnormal(glm::determinant(basis)) ? glm::inverse(basis) * size_ : glm::mat3(0)));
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
    const auto turners = nearestMarked(source, jointsWith(ChannelPath::kRotation, clip, source));
    const auto movers = nearestMarked(source, jointsWith(ChannelPath::kTranslation, clip, source));
    const auto at = [](const auto& list, std::uint32_t joint) { return joint == kNone ? kNone : list[joint]; };

    plans_.resize(matches_.size());
    for (std::uint32_t from = 0; from < matches_.size(); ++from) {
      if (!matched[from]) continue;
      const std::uint32_t parent = source.joints[from].parent;
      const std::uint32_t anchor = at(sourceOf, at(targetAnchors, target.joints[matches_[from]].parent));
      const auto still = [&](std::uint32_t joint) { return at(turners, joint) == kNone && at(movers, joint) == kNone; };
      plans_[from] = {.anchor = anchor,
                      .bakesRotation = at(turners, parent) != at(turners, anchor),
                      .bakesTravel = still(anchor) && !still(parent),
                      .keepsPlace = !still(anchor) && anchor != at(sourceAnchors, parent)};
    }
  }

  /// Calls `visit(parent, child)` for each source bone whose two ends have a match.
  template <class Visit>
  void forEachBone(Visit visit) const {
    for (std::uint32_t child = 0; child < matches_.size(); ++child) {
      const std::uint32_t parent = source_.rig.joints[child].parent;
      if (parent != kNone && matches_[child] != kNone && matches_[parent] != kNone) visit(parent, child);
    }
  }

  void measureSize() {
    float sourceLength = 0, targetLength = 0;
    forEachBone([&](std::uint32_t parent, std::uint32_t child) {
      sourceLength += glm::length(source_.bone(parent, child));
      targetLength += glm::length(target_.bone(matches_[parent], matches_[child]));
    });
    if (std::isnormal(targetLength / sourceLength)) size_ = targetLength / sourceLength;
  }

  /// Turns the target's rest pose into the source's, say from an A to a T. A joint with several children, or none,
  /// has no direction of its own and follows its parent.
  void alignBones(const ClipData& clip) {
    std::vector<int> children(matches_.size());
    forEachBone([&](std::uint32_t parent, std::uint32_t) { ++children[parent]; });
    const std::vector<bool> turns = jointsWith(ChannelPath::kRotation, clip, source_.rig);
    std::unordered_map<std::uint32_t, Float4> own;
    forEachBone([&](std::uint32_t parent, std::uint32_t child) {
      const glm::vec3 from = target_.bone(matches_[parent], matches_[child]), to = source_.bone(parent, child);
      // The way from a root on the ground to the hips is where the model stands, and no bone.
      const bool grounded = length4(source_.matrices[parent].origin) < 1e-3F * glm::length(to);
      if (children[parent] == 1 && turns[parent] && !grounded) own[matches_[parent]] = shortestTurn(from, to);
    });
    std::vector<Float4> corrections(target_.rotations.size(), kNoRotation);
    for (std::uint32_t joint = 0; joint < corrections.size(); ++joint) {
      const std::uint32_t parent = target_.rig.joints[joint].parent;
      if (parent != kNone) corrections[joint] = corrections[parent];
      if (const auto found = own.find(joint); found != own.end()) corrections[joint] = found->second;
      target_.rotations[joint] = rotationProduct(corrections[joint], target_.rotations[joint]);
    }
  }

  ModelPose source_, target_;  ///< At rest.
  std::vector<std::uint32_t> matches_;
  std::vector<Plan> plans_;
  float size_ = 1;
};

}  // namespace

RetargetedClip retarget(const ClipData& clip, const Rig& source, const Rig& target) {
  const Fitting fitting(clip, source, target);
  RetargetedClip result{{clip.name, clip.duration}};
  bool anyMatch = false;
  for (const ChannelData& channel : clip.channels) {
    const std::uint32_t joint = source.jointOf(channel.node), match = fitting.matchOf(joint);
    const bool morphs = channel.path == ChannelPath::kWeights;
    if (match != kNone && (!morphs || source.joints[joint].weightCount == target.joints[match].weightCount)) {
      anyMatch = true;
      if (fitting.planOf(joint).keeps(channel.path)) fitting.fit(result.clip.channels.emplace_back(channel), joint);
    } else if (std::ranges::find(result.unmatched, source.names[joint]) == result.unmatched.end()) {
      result.unmatched.push_back(source.names[joint]);
    }
  }
  if (anyMatch) fitting.bake(clip, result.clip.channels);
  return result;
}

}  // namespace sconce
